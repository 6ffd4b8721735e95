package org.kemiri.internal.compile;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.linalg.MatrixProduct;

/** A random loop over rows, with ragged inner loops and vectors, branches on data, recursions and products. */
final class RandomNest {
    /** A buffer, and its length. */
    private record Vector(Variable buffer, Node length) {}

    private final Random random;
    private final Builder builder;
    private final Node rows;
    private final Variable x;
    private final Variable groups;
    private final Variable cursor;
    private final List<Vector> vectors = new ArrayList<>();
    private final List<Variable> cells = new ArrayList<>();
    private final List<Node> values = new ArrayList<>();
    private final List<Node> indices = new ArrayList<>();
    private final List<Node> counts = new ArrayList<>();

    /** @param groups from 0 to 2 */
    RandomNest(long seed, Builder builder, Node rows, Variable x, Variable groups) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.builder = builder;
        this.rows = rows;
        this.x = x;
        this.groups = groups;
        cursor = builder.cell("cursor", Node.of(0));
    }

    void emit() {
        values.add(builder.load(Variable.POSITION, Node.of(0)));
        cells.add(builder.cell("carried", values.get(0)));
        Variable whole = builder.buffer("whole", Type.REAL, rows, 0.5);
        vectors.add(new Vector(whole, rows));
        loop(rows, () -> statements(4 + random.nextInt(5), 0));
        builder.add(
                Variable.TARGET,
                builder.get(cells.get(0)).times(builder.get(cursor)).times(0.01));
        builder.loop(
                rows, i -> builder.add(Variable.TARGET, builder.load(whole, i).times(builder.load(x, i))));
    }

    private void loop(Node count, Runnable body) {
        builder.loop(count, index -> {
            indices.add(index);
            counts.add(count);
            body.run();
            indices.remove(indices.size() - 1);
            counts.remove(counts.size() - 1);
        });
    }

    private void statements(int count, int depth) {
        List<List<?>> visible = List.of(vectors, cells, values);
        int[] sizes = visible.stream().mapToInt(List::size).toArray();
        for (int i = 0; i < count; i++) {
            statement(depth);
        }
        builder.add(Variable.TARGET, expression());
        for (int i = 0; i < sizes.length; i++) {
            visible.get(i).subList(sizes[i], visible.get(i).size()).clear();
        }
    }

    private void statement(int depth) {
        Runnable scope = () -> statements(random.nextInt(4), depth + 1);
        switch (random.nextInt(depth < 3 ? 13 : 6)) {
            case 0 -> cells.add(builder.cell("cell", expression()));
            case 1 -> values.add(expression());
            case 2 -> builder.access(writeOrAdd(), recent(cells), null, expression());
            case 3, 4 -> {
                Vector vector = recent(vectors);
                builder.access(writeOrAdd(), vector.buffer, index(vector), expression());
            }
            case 5 -> builder.set(cursor, builder.get(cursor).plus(group()).remainder(rows));
            case 6, 7 -> newVector(random.nextBoolean() ? group().plus(1) : Node.of(3), this::expression);
            case 8 ->
                builder.ifElse(
                        random.nextInt(4) > 0 ? group().lt(1) : expression().gt(0.3), scope, scope);
            case 9 -> product();
            case 10 -> loop(group().minus(random.nextInt(2)), scope);
            default -> loop(vectors.size() > 1 ? vectors.get(vectors.size() - 1).length : group(), scope);
        }
    }

    private Op writeOrAdd() {
        return random.nextBoolean() ? Op.WRITE : Op.ADD;
    }

    private Variable newVector(Node length, Supplier<Node> element) {
        Variable buffer = builder.buffer("vector", Type.REAL, length, 0.25);
        loop(length, () -> builder.store(buffer, indices.get(indices.size() - 1), element.get()));
        vectors.add(new Vector(buffer, length));
        return buffer;
    }

    /** Too large to be written out. Its vector is sometimes the same in every pass. */
    private void product() {
        Node length = rows.quotient(Node.of(7));
        Supplier<Node> invariant = () -> builder.load(Variable.POSITION, indices.get(indices.size() - 1));
        Variable columns = newVector(length, random.nextInt(3) == 0 ? invariant : this::expression);
        Variable product = Variable.buffer("product", Type.REAL, Variable.Scope.LOCAL);
        Variable matrix = random.nextBoolean() ? x : Variable.POSITION;
        builder.call(
                MatrixProduct.INSTANCE,
                List.of(length, length, Node.of(1)),
                List.of(matrix, columns),
                List.of(product));
        values.add(tame(builder.load(product, group())));
    }

    private Node row() {
        return random.nextInt(4) == 0 ? builder.get(cursor) : indices.get(random.nextInt(indices.size()));
    }

    private Node group() {
        return builder.load(groups, row());
    }

    private Node index(Vector vector) {
        int loop = counts.lastIndexOf(vector.length);
        return loop >= 0 && random.nextInt(5) > 0 ? indices.get(loop) : row().remainder(vector.length);
    }

    private Node expression() {
        Node sum = leaf().times(leaf()).plus(leaf());
        return switch (random.nextInt(4)) {
            case 0 -> Stable.invLogit(sum);
            case 1 -> Special.SIN.of(sum);
            case 2 -> Node.select(sum.gt(0.1), tame(sum.log()), leaf());
            default -> tame(sum);
        };
    }

    private Node leaf() {
        Vector vector = recent(vectors);
        return switch (random.nextInt(7)) {
            case 0 -> recent(values);
            case 1 -> tame(builder.get(recent(cells)));
            case 2, 3 -> tame(builder.load(vector.buffer, index(vector)));
            case 4 -> builder.load(x, row());
            default -> builder.load(Variable.POSITION, row());
        };
    }

    private static Node tame(Node value) {
        return value.times(0.5).div(value.square().plus(1));
    }

    private <T> T recent(List<T> items) {
        return items.get(Math.max(random.nextInt(items.size()), random.nextInt(items.size())));
    }
}
