package org.kemiri.internal.linalg;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** Solves {@code L X = B} or {@code L' X = B}, reading only L's lower triangle. The integers are B's sizes. */
enum TriangularSolve implements Routine {
    LOWER,
    TRANSPOSED;

    /** Up to this order, substitution becomes a loop over the right-hand sides that can fuse with the work around it. */
    private static final int FUSED_ORDER = 8;

    @Override
    public Worker newWorker() {
        return new TriangularWorker(this == TRANSPOSED);
    }

    @Override
    public boolean actsOnColumns() {
        return true;
    }

    @Override
    public boolean expand(Builder builder, List<Node> integers, List<Variable> inputs, List<Variable> outputs) {
        Node order = integers.get(0);
        if (!order.isConstant() || order.constant() > FUSED_ORDER) {
            return false;
        }
        Tensor lower = Tensor.packed(inputs.get(0), List.of(order, order));
        Tensor factor = this == LOWER ? lower : Shapes.transpose(lower);
        Tensor right = Tensor.packed(inputs.get(1), integers);
        Tensor solution = Tensor.packed(outputs.get(0), integers);
        builder.allocate(outputs.get(0), solution.length(), 0);
        builder.loop(integers.get(1), column -> {
            int n = (int) order.constant();
            List<Node> rows = IntStream.range(0, n)
                    .mapToObj(i -> Node.of(this == LOWER ? i : n - 1 - i))
                    .toList();
            List<Node> solved = new ArrayList<>();
            for (Node row : rows) {
                Node rest = right.at(builder, row, column);
                for (int j = 0; j < solved.size(); j++) {
                    rest = rest.minus(factor.at(builder, row, rows.get(j)).times(solved.get(j)));
                }
                Node unknown = rest.div(factor.at(builder, row, row));
                solved.add(unknown);
                solution.set(builder, List.of(row, column), unknown);
            }
        });
        return true;
    }
}
