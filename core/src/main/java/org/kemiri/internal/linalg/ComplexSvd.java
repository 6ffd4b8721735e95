package org.kemiri.internal.linalg;

import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Routine;

/**
 * {@code A = U diag(s) V*} for a matrix with no more columns than rows, by rotating pairs of columns until all are orthogonal
 * (Hestenes 1958). The integers are A's sizes. The outputs are the parts of U, those of V, and s, in no order. The
 * singular vectors have arbitrary phases, so the derivative is right only for what ignores them.
 */
record ComplexSvd(String name) implements Routine {
    private static final int SWEEPS = 100;

    /** A column whose squared length is less than this, in a matrix of size 1, holds only rounding error. */
    private static final double EMPTY = 1e-200;

    @Override
    public Worker newWorker() {
        return new Decomposer(name);
    }

    private static final class Decomposer implements Worker {
        private final String function;
        private final ComplexDense u = new ComplexDense();
        private final ComplexDense v = new ComplexDense();
        private final ComplexDense seed = new ComplexDense();
        private final ComplexDense uTurn = new ComplexDense();
        private final ComplexDense vTurn = new ComplexDense();
        private final ComplexDense work = new ComplexDense();
        private double dotRe;
        private double dotIm;

        Decomposer(String function) {
            this.function = function;
        }

        @Override
        public void forward(Operands operands) {
            int count = operands.integer(1);
            double scale = u.readInput(function, operands, operands.integer(0), count);
            v.identity(count);
            for (int sweeps = 0; sweep(count); sweeps++) {
                if (sweeps == SWEEPS) {
                    throw new Failure(Check.LIMIT, function + ": the singular values did not converge");
                }
            }
            double[] values = operands.output(4).resize(count).reals;
            for (int k = 0; k < count; k++) {
                values[k] = scale * normalise(k);
            }
            for (int k = 0; k < count; k++) {
                if (dot(k, k) == 0) {
                    complete(k, count);
                }
            }
            u.writeOutput(operands, 0);
            v.writeOutput(operands, 2);
        }

        /** Whether any pair was not yet orthogonal. */
        private boolean sweep(int count) {
            boolean rotated = false;
            for (int j = 1; j < count; j++) {
                for (int i = 0; i < j; i++) {
                    double first = dot(i, i);
                    double second = dot(j, j);
                    double overlap = Math.hypot(dot(i, j), dotIm);
                    if (Math.min(first, second) > EMPTY
                            && overlap > 0x1p-51 * Math.sqrt(u.rows() * first) * Math.sqrt(second)) {
                        double cotangent = (first - second) / (2 * overlap);
                        double tangent = Math.copySign(1, cotangent) / (Math.abs(cotangent) + Math.hypot(1, cotangent));
                        double c = 1 / Math.sqrt(1 + tangent * tangent);
                        double s = c * tangent / overlap;
                        u.rotateColumns(i, j, c, s * dotRe, s * dotIm);
                        v.rotateColumns(i, j, c, s * dotRe, s * dotIm);
                        rotated = true;
                    }
                }
            }
            return rotated;
        }

        /** The inner product of two columns of U. It returns the real part. */
        private double dot(int i, int j) {
            double[] x = u.re.data;
            double[] y = u.im.data;
            dotRe = 0;
            dotIm = 0;
            for (int at = 0; at < u.re.getNumElements(); at += u.re.numCols) {
                dotRe += x[at + i] * x[at + j] + y[at + i] * y[at + j];
                dotIm += x[at + i] * y[at + j] - y[at + i] * x[at + j];
            }
            return dotRe;
        }

        /** Returns the column's length. An empty one becomes 0. */
        private double normalise(int column) {
            double length = dot(column, column) > EMPTY ? Math.sqrt(dotRe) : 0;
            for (int i = 0; i < u.rows(); i++) {
                u.set(
                        i,
                        column,
                        Dense.quotient(u.re.get(i, column), length),
                        Dense.quotient(u.im.get(i, column), length));
            }
            return length;
        }

        /** Fills a column of zeros with the first axis that has enough left once the other columns are taken from it. */
        private void complete(int column, int count) {
            int axis = 0;
            do {
                for (int i = 0; i < u.rows(); i++) {
                    u.set(i, column, i == axis ? 1 : 0, 0);
                }
                for (int other = 0; other < count; other++) {
                    dot(other, column);
                    for (int i = 0; other != column && i < u.rows(); i++) {
                        u.re.add(i, column, dotIm * u.im.get(i, other) - dotRe * u.re.get(i, other));
                        u.im.add(i, column, -dotIm * u.re.get(i, other) - dotRe * u.im.get(i, other));
                    }
                }
            } while (normalise(column) < 0.5 / Math.sqrt(u.rows()) && ++axis < u.rows());
        }

        /** As for real matrices, with a term for the phase between each pair of vectors (Wan and Zhang, arXiv:1909.02659). */
        @Override
        public void backward(Operands operands) {
            int rows = operands.integer(0);
            int n = operands.integer(1);
            double[] s = operands.output(4).reals;
            vTurn.zero(n, n)
                    .addProduct(
                            1, work.adjointOf(v.readOutput(operands, 2, n, n)), seed.readAdjoint(operands, 2, n, n));
            uTurn.zero(n, n)
                    .addProduct(
                            1,
                            work.adjointOf(u.readOutput(operands, 0, rows, n)),
                            seed.readAdjoint(operands, 0, rows, n));
            seed.addProduct(-1, u, uTurn);
            work.zero(n, n);
            for (int j = 0; j < n; j++) {
                double outside = rows == n ? 0 : Dense.quotient(1, s[j]);
                for (int i = 0; i < rows; i++) {
                    seed.set(i, j, outside * seed.re.get(i, j), outside * seed.im.get(i, j));
                }
                for (int i = 0; i < n; i++) {
                    double re = (uTurn.re.get(i, j) - uTurn.re.get(j, i)) * s[j]
                            + s[i] * (vTurn.re.get(i, j) - vTurn.re.get(j, i));
                    double im = (uTurn.im.get(i, j) + uTurn.im.get(j, i)) * s[j]
                            + s[i] * (vTurn.im.get(i, j) + vTurn.im.get(j, i));
                    double gap = (s[j] - s[i]) * (s[j] + s[i]);
                    work.set(i, j, Dense.quotient(re, gap), Dense.quotient(im, gap));
                }
                work.set(
                        j,
                        j,
                        operands.outputAdjoint(4)[j],
                        Dense.quotient(uTurn.im.get(j, j) - vTurn.im.get(j, j), 2 * s[j]));
            }
            seed.addProduct(1, u, work);
            u.zero(rows, n).addProduct(1, seed, work.adjointOf(v)).addToInputAdjoint(operands);
        }
    }
}
