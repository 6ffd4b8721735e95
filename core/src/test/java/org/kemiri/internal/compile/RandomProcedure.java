package org.kemiri.internal.compile;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.linalg.MatrixProduct;

/**
 * A random density with loops, branches, gathers, scatters, recursions, calls and overwrites after use. Every buffer has
 * one length, every index is in range, and values stay modest.
 */
final class RandomProcedure {
    private final Random random;
    private final Builder builder;
    private final Node length;
    private final Variable groups;
    private final List<Variable> readable = new ArrayList<>();
    private final List<Variable> buffers = new ArrayList<>();
    private final List<Variable> cells = new ArrayList<>();
    private final List<Node> values = new ArrayList<>();
    private final List<Node> indices = new ArrayList<>();

    /** @param groups valid indices, with repeats */
    RandomProcedure(long seed, Builder builder, Node length, List<Variable> data, Variable groups) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.builder = builder;
        this.length = length;
        this.groups = groups;
        readable.addAll(data);
        readable.add(Variable.POSITION);
        values.add(builder.load(Variable.POSITION, Node.of(0)));
        values.add(builder.load(Variable.POSITION, Node.of(1)));
    }

    void emit() {
        for (int i = 0; i < 7; i++) {
            statement(0);
        }
        builder.loop(length, i -> inLoop(i, () -> builder.add(Variable.TARGET, expression(3))));
        cells.forEach(cell -> builder.add(Variable.TARGET, tame(builder.get(cell))));
        if (!buffers.isEmpty()) {
            builder.loop(length, i -> builder.add(Variable.TARGET, tame(builder.load(pick(buffers), i))));
        }
    }

    private void statement(int depth) {
        switch (random.nextInt(depth < 3 ? 18 : 8)) {
            case 0, 1 -> builder.add(Variable.TARGET, expression(3));
            case 2 -> cells.add(builder.cell("cell", expression(2)));
            case 3 -> values.add(expression(2));
            case 4, 5 -> changeCell();
            case 6, 7 -> changeElement();
            case 8, 9 -> newBuffer();
            case 10 -> builder.ifElse(condition(), () -> scope(depth), () -> scope(depth));
            case 11 -> whileLoop(depth);
            case 12 -> product();
            case 16, 17 -> neighbours();
            case 13 ->
                builder.add(
                        Variable.TARGET,
                        builder.sum(count(), this::termAt).times(random.nextBoolean() ? Node.of(-0.5) : pick(values)));
            default -> builder.loop(count(), i -> inLoop(i, () -> scope(depth)));
        }
    }

    private Node termAt(Node index) {
        indices.add(index);
        Node term = random.nextBoolean() ? expression(2) : residual().square();
        indices.remove(index);
        return term;
    }

    private Node residual() {
        Node row = indices.get(indices.size() - 1);
        Node level = random.nextBoolean() ? pick(values) : builder.load(Variable.POSITION, builder.load(groups, row));
        return builder.load(readable.get(0), row)
                .minus(level)
                .minus(builder.load(readable.get(1), row).times(pick(values)));
    }

    private Node count() {
        return indices.isEmpty() || (indices.size() == 1 && random.nextInt(4) == 0)
                ? random.nextInt(4) == 0 ? length.minus(1) : length
                : random.nextBoolean()
                        ? Node.of(random.nextInt(3))
                        : pick(indices).min(2);
    }

    private void inLoop(Node index, Runnable body) {
        indices.add(index);
        body.run();
        indices.remove(index);
    }

    private void scope(int depth) {
        List<List<?>> visible = List.of(readable, buffers, cells, values);
        int[] sizes = visible.stream().mapToInt(List::size).toArray();
        for (int i = random.nextInt(3); i >= 0; i--) {
            statement(depth + 1);
        }
        for (int i = 0; i < sizes.length; i++) {
            visible.get(i).subList(sizes[i], visible.get(i).size()).clear();
        }
    }

    private void changeCell() {
        if (!cells.isEmpty()) {
            Variable cell = pick(cells);
            switch (random.nextInt(3)) {
                case 0 -> builder.set(cell, expression(2));
                case 1 -> builder.set(cell, builder.get(cell).minus(expression(2)));
                default -> builder.add(cell, expression(2));
            }
        }
    }

    private void changeElement() {
        if (!buffers.isEmpty()) {
            Variable buffer = pick(buffers);
            Node index = index();
            switch (random.nextInt(3)) {
                case 0 -> builder.store(buffer, index, expression(2));
                case 1 ->
                    builder.store(buffer, index, builder.load(buffer, index).plus(expression(2)));
                default -> builder.addAt(buffer, index, expression(2));
            }
        }
    }

    private void newBuffer() {
        if (indices.size() < 2) {
            Variable buffer = builder.buffer("buffer", Type.REAL, length, 0.25);
            if (random.nextInt(4) > 0) {
                builder.loop(length, i -> inLoop(i, () -> builder.store(buffer, i, expression(2))));
            }
            buffers.add(buffer);
            readable.add(buffer);
        }
    }

    /** Two loops that touch a few neighbouring elements in each pass: recursions at stride 1, mostly tiles at stride 2. */
    private void neighbours() {
        if (buffers.isEmpty() || !indices.isEmpty()) {
            return;
        }
        Variable buffer = pick(buffers);
        int stride = 1 + random.nextInt(2);
        int reach = 2 + random.nextInt(4) / 3;
        Node count = length.minus(2).quotient(Node.of(stride));
        for (int loop = 0; loop < 2; loop++) {
            boolean backwards = random.nextInt(4) == 0;
            builder.loop(
                    count,
                    i -> inLoop(i, () -> {
                        Node base = (backwards ? count.minus(1).minus(i) : i).times(stride);
                        for (int k = random.nextInt(3); k >= 0; k--) {
                            Node value = tame(builder.load(buffer, base.plus(random.nextInt(reach))))
                                    .plus(pick(values));
                            builder.access(
                                    random.nextBoolean() ? Op.WRITE : Op.ADD,
                                    buffer,
                                    base.plus(random.nextInt(reach)),
                                    value);
                        }
                    }));
        }
    }

    private void product() {
        Variable product = Variable.buffer("product", Type.REAL, Variable.Scope.LOCAL);
        List<Node> sizes = List.of(Node.of(1), length, Node.of(1));
        builder.call(MatrixProduct.INSTANCE, sizes, List.of(pick(readable), pick(readable)), List.of(product));
        values.add(tame(builder.load(product, Node.of(0))));
    }

    private void whileLoop(int depth) {
        Variable passes = builder.cell("passes", Node.of(0));
        builder.whileLoop(
                () -> builder.get(passes).lt(2).and(builder.get(passes).eq(0).or(condition())), () -> {
                    builder.add(passes, Node.of(1));
                    scope(depth);
                });
    }

    private Node condition() {
        return random.nextInt(3) == 0
                ? builder.load(groups, index()).lt(1)
                : expression(1).gt(random.nextGaussian() / 4);
    }

    private Node index() {
        if (indices.isEmpty()) {
            return Node.of(random.nextInt(2));
        }
        Node inner = indices.get(indices.size() - 1);
        return switch (random.nextInt(10)) {
            case 0 -> builder.load(groups, inner);
            case 1 -> inner.minus(1).max(0);
            case 2 -> length.minus(1).minus(inner);
            case 3 -> pick(indices);
            case 4 -> Node.of(1);
            default -> inner;
        };
    }

    private Node expression(int depth) {
        if (depth == 0) {
            return switch (random.nextInt(6)) {
                case 0 -> pick(values);
                case 1 -> cells.isEmpty() ? Node.of(0.7) : tame(builder.get(pick(cells)));
                default -> {
                    Variable buffer = pick(readable);
                    yield buffers.contains(buffer)
                            ? tame(builder.load(buffer, index()))
                            : builder.load(buffer, index());
                }
            };
        }
        Node x = expression(depth - 1);
        return switch (random.nextInt(13)) {
            case 0, 1 -> x.plus(expression(depth - 1));
            case 2 -> x.minus(expression(depth - 1));
            case 3, 4 -> x.times(expression(depth - 1));
            case 5 -> x.square().negate().exp();
            case 6 -> x.square().log1p();
            case 7 -> Stable.log1pExp(x);
            case 8 -> Stable.invLogit(x);
            case 9 -> Special.SIN.of(x);
            // The side not taken is NaN, and so is its derivative.
            case 10 -> Node.select(x.gt(0.1), x.log().plus(x.sqrt()), expression(depth - 1));
            case 11 -> Node.select(x.gt(1.5).rarely(), x.reciprocal(), x);
            default -> x.max(expression(depth - 1).times(0.9).plus(0.013));
        };
    }

    private static Node tame(Node x) {
        return x.times(0.8).div(x.square().plus(1).sqrt());
    }

    private <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }
}
