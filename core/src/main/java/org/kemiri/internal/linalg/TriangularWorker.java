package org.kemiri.internal.linalg;

import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Routine.Operands;
import org.kemiri.internal.ir.Type;

/** Does the work of a {@link TriangularSolve}. */
final class TriangularWorker implements Routine.Worker {
    /** Up to this order, EJML is as fast for one right-hand side. Of the two solves, it has only L' for this layout. */
    private static final int LIBRARY_ORDER = 32;

    /** From this many right-hand sides on, they share SIMD lanes. */
    private static final int MANY = 16;

    /** So many at a time stay in the cache. */
    private static final int MOST = 256;

    private final boolean transposed;
    private final Buffer left = new Buffer(Type.REAL);
    private final Buffer right = new Buffer(Type.REAL);

    TriangularWorker(boolean transposed) {
        this.transposed = transposed;
    }

    @Override
    public void forward(Operands operands) {
        int n = operands.integer(0);
        int columns = operands.integer(1);
        double[] x = operands.output(0).resize(n * columns).reals;
        System.arraycopy(operands.input(1).reals, 0, x, 0, n * columns);
        solve(transposed, n, columns, operands.input(0).reals, x);
    }

    @Override
    public void backward(Operands operands) {
        Panels panels = Panels.current();
        int n = operands.integer(0);
        int columns = operands.integer(1);
        double[] z = operands.outputAdjoint(0);
        solve(!transposed, n, columns, operands.input(0).reals, z);
        double[] bAdjoint = operands.inputAdjoint(1);
        if (bAdjoint != null) {
            panels.addScaled(n * columns, 1, z, 0, bAdjoint, 0);
        }
        double[] lAdjoint = operands.inputAdjoint(0);
        double[] x = operands.output(0).reals;
        if (lAdjoint != null) {
            subtractProduct(panels, n, columns, transposed ? x : z, transposed ? z : x, lAdjoint);
        }
    }

    /** Takes {@code A B'} from a lower triangle. */
    private void subtractProduct(Panels panels, int n, int columns, double[] a, double[] b, double[] lower) {
        if (columns >= MANY) {
            for (int first = 0; first < columns; first += MOST) {
                int count = Math.min(MOST, columns - first);
                double[] aRows = byRows(n, first, count, a, left);
                double[] bRows = byRows(n, first, count, b, right);
                for (int j = 0; j < n; j++) {
                    for (int i = j; i < n; i++) {
                        lower[i + j * n] -= panels.dot(count, aRows, i * count, bRows, j * count);
                    }
                }
            }
        } else if (columns == 1 && n <= Cholesky.SMALL_ORDER) {
            for (int j = 0; j < n; j++) {
                for (int i = j; i < n; i++) {
                    lower[i + j * n] -= a[i] * b[j];
                }
            }
        } else {
            for (int j = 0; j < n; j++) {
                panels.multiplyAdd(n - j, columns, 1, -1, a, j, n, b, j, n, 1, lower, j + j * n, n);
            }
        }
    }

    private static double[] byRows(int n, int first, int count, double[] matrix, Buffer to) {
        double[] rows = to.resize(n * count).reals;
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < count; j++) {
                rows[i * count + j] = matrix[i + (first + j) * n];
            }
        }
        return rows;
    }

    /** Overwrites the right-hand sides. */
    private void solve(boolean upper, int n, int columns, double[] l, double[] x) {
        if (columns >= MANY) {
            for (int first = 0; first < columns; first += MOST) {
                solveByRows(upper, n, first, Math.min(MOST, columns - first), l, x);
            }
        } else if (!upper && n <= Cholesky.SMALL_ORDER) {
            for (int at = 0; at < n * columns; at += n) {
                solveSmall(n, l, x, at);
            }
        } else if (upper && columns == 1 && n <= LIBRARY_ORDER) {
            TriangularSolver_DDRM.solveU(l, x, n);
        } else {
            solveByColumns(upper, n, columns, l, x);
        }
    }

    private void solveByRows(boolean upper, int n, int first, int count, double[] l, double[] x) {
        Panels panels = Panels.current();
        double[] rows = byRows(n, first, count, x, left);
        for (int step = 0; step < n; step++) {
            int i = upper ? n - 1 - step : step;
            int known = upper ? i + 1 : 0;
            panels.multiplyAdd(
                    count,
                    step,
                    1,
                    -1,
                    rows,
                    known * count,
                    count,
                    l,
                    upper ? i + 1 + i * n : i,
                    upper ? 1 : n,
                    0,
                    rows,
                    i * count,
                    count);
            double diagonal = l[i + i * n];
            for (int at = i * count; at < (i + 1) * count; at++) {
                rows[at] /= diagonal;
            }
            for (int j = 0; j < count; j++) {
                x[i + (first + j) * n] = rows[i * count + j];
            }
        }
    }

    private static void solveSmall(int n, double[] l, double[] x, int at) {
        for (int i = 0; i < n; i++) {
            double rest = x[at + i];
            for (int j = 0; j < i; j++) {
                rest -= l[i + j * n] * x[at + j];
            }
            x[at + i] = rest / l[i + i * n];
        }
    }

    private static void solveByColumns(boolean upper, int n, int columns, double[] l, double[] x) {
        Panels panels = Panels.current();
        for (int step = 0; step < n; step++) {
            int j = upper ? n - 1 - step : step;
            int diagonal = j + j * n;
            for (int at = j; at < n * columns; at += n) {
                if (upper) {
                    x[at] = (x[at] - panels.dot(n - j - 1, l, diagonal + 1, x, at + 1)) / l[diagonal];
                } else {
                    x[at] /= l[diagonal];
                    panels.addScaled(n - j - 1, -x[at], l, diagonal + 1, x, at + 1);
                }
            }
        }
    }
}
