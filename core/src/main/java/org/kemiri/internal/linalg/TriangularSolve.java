package org.kemiri.internal.linalg;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** Solves {@code L X = B} or {@code L' X = B}, reading only L's lower triangle. The integers are B's sizes. */
enum TriangularSolve implements Routine, Routine.Worker {
    LOWER,
    TRANSPOSED;

    /** Up to this order, substitution becomes a loop over the right-hand sides that can fuse with the work around it. */
    private static final int FUSED_ORDER = 8;

    /** Up to this order, EJML is as fast for one right-hand side. Of the two solves, it has only L' for this layout. */
    private static final int LIBRARY_ORDER = 32;

    @Override
    public Worker newWorker() {
        return this;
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

    @Override
    public void forward(Operands operands) {
        int n = operands.integer(0);
        int columns = operands.integer(1);
        double[] x = operands.output(0).resize(n * columns).reals;
        System.arraycopy(operands.input(1).reals, 0, x, 0, n * columns);
        solve(this == TRANSPOSED, n, columns, operands.input(0).reals, x);
    }

    @Override
    public void backward(Operands operands) {
        Panels panels = Panels.current();
        int n = operands.integer(0);
        int columns = operands.integer(1);
        double[] z = operands.outputAdjoint(0);
        solve(this == LOWER, n, columns, operands.input(0).reals, z);
        double[] bAdjoint = operands.inputAdjoint(1);
        if (bAdjoint != null) {
            panels.addScaled(n * columns, 1, z, 0, bAdjoint, 0);
        }
        double[] lAdjoint = operands.inputAdjoint(0);
        double[] x = operands.output(0).reals;
        double[] left = this == LOWER ? z : x;
        double[] right = this == LOWER ? x : z;
        for (int j = 0; lAdjoint != null && j < n; j++) {
            panels.multiplyAdd(n - j, columns, 1, -1, left, j, n, right, j, n, 1, lAdjoint, j + j * n, n);
        }
    }

    /** Overwrites the right-hand sides. */
    private static void solve(boolean transposed, int n, int columns, double[] l, double[] x) {
        Panels panels = Panels.current();
        if (transposed && columns == 1 && n <= LIBRARY_ORDER) {
            TriangularSolver_DDRM.solveU(l, x, n);
            return;
        }
        for (int step = 0; step < n; step++) {
            int j = transposed ? n - 1 - step : step;
            int diagonal = j + j * n;
            for (int at = j; at < n * columns; at += n) {
                if (transposed) {
                    x[at] = (x[at] - panels.dot(n - j - 1, l, diagonal + 1, x, at + 1)) / l[diagonal];
                } else {
                    x[at] /= l[diagonal];
                    panels.addScaled(n - j - 1, -x[at], l, diagonal + 1, x, at + 1);
                }
            }
        }
    }
}
