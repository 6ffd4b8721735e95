package org.kemiri.internal.linalg;

import org.kemiri.internal.ir.Routine;

/** Solves {@code L X = B} or {@code L' X = B}, reading only L's lower triangle. The integers are B's sizes. */
enum TriangularSolve implements Routine, Routine.Worker {
    LOWER,
    TRANSPOSED;

    @Override
    public Worker newWorker() {
        return this;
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
        int n = operands.integer(0);
        int columns = operands.integer(1);
        double[] z = operands.outputAdjoint(0);
        solve(this == LOWER, n, columns, operands.input(0).reals, z);
        double[] bAdjoint = operands.inputAdjoint(1);
        if (bAdjoint != null) {
            Panels.addScaled(n * columns, 1, z, 0, bAdjoint, 0);
        }
        double[] lAdjoint = operands.inputAdjoint(0);
        double[] x = operands.output(0).reals;
        double[] left = this == LOWER ? z : x;
        double[] right = this == LOWER ? x : z;
        for (int j = 0; lAdjoint != null && j < n; j++) {
            Panels.multiplyAdd(n - j, columns, 1, -1, left, j, n, right, j, n, 1, lAdjoint, j + j * n, n);
        }
    }

    /** Overwrites the right-hand sides. */
    private static void solve(boolean transposed, int n, int columns, double[] l, double[] x) {
        for (int step = 0; step < n; step++) {
            int j = transposed ? n - 1 - step : step;
            int diagonal = j + j * n;
            for (int at = j; at < n * columns; at += n) {
                if (transposed) {
                    x[at] = (x[at] - Panels.dot(n - j - 1, l, diagonal + 1, x, at + 1)) / l[diagonal];
                } else {
                    x[at] /= l[diagonal];
                    Panels.addScaled(n - j - 1, -x[at], l, diagonal + 1, x, at + 1);
                }
            }
        }
    }
}
