package org.kemiri.internal.rows;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.analysis.LoopDependence;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.RoutineCall;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.nest.Survey;
import org.kemiri.internal.simd.Kernels;

/**
 * Makes a {@link StripProduct} of each product of a wide matrix of data with a vector. A loop that only adds to the target
 * takes its products a block of rows at a time. Each block is then still in the cache for the backward sweep, and threads can
 * share the blocks.
 */
public final class StripProducts implements Survey {
    /** With fewer rows, a product that has been written out stays so: padding it to whole strips would waste much. */
    private static final int LEAST_ROWS = Kernels.BLOCK;

    /** A matrix of data, as one variable or as one for each column. Its sizes are nodes of the density. */
    private record Matrix(
            List<Variable> inputs, Node rows, @Nullable Node columnsInOne) {
        Node columnsInEach() {
            return columnsInOne == null ? Node.of(1) : known(columnsInOne);
        }

        Node columns() {
            return columnsInEach().times(inputs.size());
        }
    }

    private final Block density;
    private final Accesses accesses;
    private final Map<Node, Combination> sums = new HashMap<>();

    /** By a product's call, or its last addition. */
    private final Map<Node, Matrix> matrices = new HashMap<>();

    /** The outputs of {@link PackStrips}. */
    private final Map<Matrix, List<Variable>> packed = new LinkedHashMap<>();

    /** @param density staged, with what binding decided of its branches known */
    public StripProducts(Block density) {
        this.density = density;
        accesses = new Accesses(density);
        for (Node node : density.nodes()) {
            if (node.op() == Op.CALL && isDataTimesVector(node)) {
                found(
                        node,
                        new Matrix(
                                node.subject(RoutineCall.class).inputs().subList(0, 1), node.input(0), node.input(1)));
            } else if (LoopDependence.isStraight(node) && node.input(0).op() == Op.SHARED) {
                Combination.in(node.body(), accesses).forEach((last, sum) -> {
                    sums.put(last, sum);
                    found(last, new Matrix(sum.columns(), node.input(0), null));
                });
            }
        }
    }

    /** A number of rows that is a constant is too small to fill a strip. */
    private static boolean isDataTimesVector(Node node) {
        RoutineCall call = node.subject(RoutineCall.class);
        return call.routine().isProduct()
                && call.inputs().get(0).scope() == Variable.Scope.SHARED
                && node.input(0).op() == Op.SHARED
                && (node.input(1).isConstant() || node.input(1).op() == Op.SHARED)
                && node.input(2).isConstant(1);
    }

    private static Node known(Node size) {
        return size.isConstant() ? Node.of((int) size.constant()) : Node.shared(size.variable());
    }

    private void found(Node product, Matrix matrix) {
        matrices.put(product, matrix);
        packed.computeIfAbsent(
                matrix,
                unused -> Stream.of(Type.INT, Type.REAL, Type.INT, Type.REAL)
                        .map(type -> Variable.buffer("strips", type, Variable.Scope.SHARED))
                        .toList());
    }

    @Override
    public List<Variable> findings() {
        return packed.values().stream().map(outputs -> outputs.get(0)).toList();
    }

    @Override
    public Block procedure() {
        return Builder.procedure(builder -> packed.forEach((matrix, outputs) -> {
            List<Node> integers = List.of(
                    known(matrix.rows),
                    matrix.columnsInEach(),
                    Node.of(matrix.inputs.size()),
                    Node.of(matrix.columnsInOne == null ? LEAST_ROWS : 0));
            builder.call(PackStrips.INSTANCE, integers, matrix.inputs, outputs);
        }));
    }

    @Override
    public Block apply(Map<Variable, Integer> found) {
        Map<Node, Matrix> chosen = new HashMap<>(matrices);
        chosen.values().removeIf(matrix -> found.getOrDefault(outputs(matrix).get(0), 0) == 0);
        return new Rewrite(chosen).rewrite(density);
    }

    private List<Variable> outputs(Matrix matrix) {
        return Objects.requireNonNull(packed.get(matrix));
    }

    /** The only read of a call's result, if a loop that only adds to the target takes each element in turn. */
    private @Nullable Node onlyRead(Node call) {
        List<Node> uses = accesses.of(call.subject(RoutineCall.class).outputs().get(0));
        if (uses.size() != 2
                || uses.get(0) != call
                || uses.get(1).op() != Op.READ
                || !uses.get(1).home().hasIndex()) {
            return null;
        }
        Node read = uses.get(1);
        Node loop = accesses.owner(read.home());
        boolean inTurn =
                read.index() == read.home().index() && loop.input(0) == call.input(0) && loop.home() == density;
        return inTurn && RowLoop.onlyAddsToTarget(loop) ? read : null;
    }

    /** @param vector emits the factors into a buffer of their own */
    private record Product(Matrix matrix, Supplier<Variable> vector) {}

    private final class Rewrite extends Rewriter {
        private final Map<Node, Matrix> chosen;

        /** By the node of a loop's body that each replaces. */
        private final Map<Node, Product> products = new HashMap<>();

        Rewrite(Map<Node, Matrix> chosen) {
            this.chosen = chosen;
            chosen.forEach((node, matrix) -> {
                Combination sum = sums.get(node);
                if (sum != null) {
                    products.put(node, new Product(matrix, () -> factors(sum)));
                }
            });
        }

        @Override
        protected void visit(Node node) {
            Matrix matrix = chosen.get(node);
            if (matrix != null) {
                call(node, matrix);
            } else if (node.op() != Op.FOR || node.body().nodes().stream().noneMatch(products::containsKey)) {
                super.visit(node);
            } else if (RowLoop.onlyAddsToTarget(node)) {
                Node count = value(node.input(0));
                builder.loop(count.plus(Kernels.BLOCK - 1).quotient(Node.of(Kernels.BLOCK)), block -> {
                    Node first = block.times(Kernels.BLOCK);
                    rows(node.body(), first, count.minus(first).min(Kernels.BLOCK));
                });
            } else {
                rows(node.body(), Node.of(0), value(node.input(0)));
            }
        }

        private void call(Node node, Matrix matrix) {
            RoutineCall call = node.subject(RoutineCall.class);
            Variable vector = call.inputs().get(1);
            Node read = accesses.isWrittenAfter(vector, node) ? null : onlyRead(node);
            if (read == null) {
                multiply(
                        new Product(matrix, () -> vector),
                        Node.of(0),
                        known(matrix.rows),
                        call.outputs().get(0));
                return;
            }
            // A copy for each block has an adjoint of its own, which leaves the blocks independent.
            products.put(read, new Product(matrix, () -> {
                Variable copy = builder.buffer("factors", Type.REAL, matrix.columns(), 0);
                builder.loop(matrix.columns(), k -> builder.store(copy, k, builder.load(vector, k)));
                return copy;
            }));
        }

        private Variable factors(Combination sum) {
            Variable factors =
                    builder.buffer("factors", Type.REAL, Node.of(sum.factors().size()), 0);
            for (int k = 0; k < sum.factors().size(); k++) {
                builder.store(factors, Node.of(k), value(sum.factors().get(k)));
            }
            return factors;
        }

        private void rows(Block body, Node first, Node count) {
            Map<Node, Variable> results = new HashMap<>();
            for (Node node : body.nodes()) {
                Product product = products.get(node);
                if (product != null) {
                    Variable result = Variable.buffer("product", Type.REAL, Variable.Scope.LOCAL);
                    results.put(node, result);
                    multiply(product, first, count, result);
                }
            }
            builder.loop(count, index -> {
                map(body.index(), first.plus(index));
                for (Node node : body.nodes()) {
                    Variable result = results.get(node);
                    if (result == null) {
                        super.visit(node);
                    } else {
                        Node base = sums.containsKey(node) ? sums.get(node).base() : null;
                        map(node, builder.load(result, index).plus(base == null ? Node.of(0) : value(base)));
                    }
                }
            });
        }

        private void multiply(Product product, Node first, Node count, Variable result) {
            List<Variable> inputs = new ArrayList<>(outputs(product.matrix).subList(1, 4));
            inputs.add(product.vector.get());
            builder.call(new StripProduct(), List.of(first, count, product.matrix.columns()), inputs, List.of(result));
        }
    }
}
