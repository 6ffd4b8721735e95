package org.kemiri.internal.linalg;

import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.math.ComplexParts;

/**
 * {@code A = U T U*}, with U unitary and T upper triangular, by the shifted QR algorithm. The integer is the order, and each
 * matrix is two operands. The columns of U have arbitrary phases, so the derivative is right only for what ignores them.
 */
record ComplexSchur(String name) implements Routine {
    private static final int STEPS_PER_VALUE = 60;

    @Override
    public Worker newWorker() {
        return new Decomposer(name);
    }

    private static final class Decomposer implements Worker {
        private final String function;
        private final ComplexDense u = new ComplexDense();
        private final ComplexDense t = new ComplexDense();
        private final ComplexDense seed = new ComplexDense();
        private final ComplexDense turn = new ComplexDense();
        private final ComplexDense adjoint = new ComplexDense();

        Decomposer(String function) {
            this.function = function;
        }

        @Override
        public void forward(Operands operands) {
            int n = operands.integer(0);
            double scale = t.readInput(function, operands, n, n);
            u.identity(n);
            for (int column = 0; column < n; column++) {
                for (int row = n - 1; row > column + 1; row--) {
                    eliminate(row, column);
                }
            }
            for (int last = n - 1, steps = 0; last > 0; ) {
                int first = last;
                while (first > 0 && !deflates(first)) {
                    first--;
                }
                if (first == last) {
                    last--;
                    steps = 0;
                } else if (++steps > STEPS_PER_VALUE) {
                    throw new Failure(Check.LIMIT, function + ": the eigenvalues did not converge");
                } else {
                    step(first, last, steps % 10 == 0);
                }
            }
            t.scale(scale);
            u.writeOutput(operands, 0);
            t.writeOutput(operands, 2);
        }

        /** Whether the element left of the diagonal is lost in rounding, in which case it becomes 0. */
        private boolean deflates(int row) {
            boolean negligible =
                    t.size(row, row - 1) <= 0x1p-52 * (t.size(row, row) + t.size(row - 1, row - 1)) + 1e-150;
            if (negligible) {
                t.set(row, row - 1, 0, 0);
            }
            return negligible;
        }

        /** Shifts by the eigenvalue of the last 2 x 2 block that is nearer its corner, or off it to break a cycle. */
        private void step(int first, int last, boolean isStuck) {
            int p = last - 1;
            double gapRe = 0.5 * (t.re.get(p, p) - t.re.get(last, last));
            double gapIm = 0.5 * (t.im.get(p, p) - t.im.get(last, last));
            double re = gapRe * gapRe
                    - gapIm * gapIm
                    + t.re.get(p, last) * t.re.get(last, p)
                    - t.im.get(p, last) * t.im.get(last, p);
            double im =
                    2 * gapRe * gapIm + t.re.get(p, last) * t.im.get(last, p) + t.im.get(p, last) * t.re.get(last, p);
            double rootRe = ComplexParts.sqrt(re, im, 0);
            double rootIm = ComplexParts.sqrt(re, im, 1);
            double side = gapRe * rootRe + gapIm * rootIm < 0 ? 1 : -1;
            double nudge = isStuck ? t.size(last, p) : 0;
            double shiftRe = t.re.get(last, last) + gapRe + side * rootRe + 0.6 * nudge;
            double shiftIm = t.im.get(last, last) + gapIm + side * rootIm + 0.3 * nudge;
            rotate(first + 1, first, t.re.get(first, first) - shiftRe, t.im.get(first, first) - shiftIm);
            for (int row = first + 2; row <= last; row++) {
                eliminate(row, row - 2);
            }
        }

        private void eliminate(int row, int column) {
            rotate(row, column, t.re.get(row - 1, column), t.im.get(row - 1, column));
            t.set(row, column, 0, 0);
        }

        /** Applies the rotation of a row and the one before that would clear an element, were the given number above it. */
        private void rotate(int row, int column, double aboveRe, double aboveIm) {
            double re = t.re.get(row, column);
            double im = t.im.get(row, column);
            double above = Math.hypot(aboveRe, aboveIm);
            double both = Math.hypot(above, Math.hypot(re, im));
            if (both > 0) {
                double phaseRe = above == 0 ? 1 : aboveRe / above;
                double phaseIm = above == 0 ? 0 : aboveIm / above;
                double sRe = (phaseRe * re + phaseIm * im) / both;
                double sIm = (phaseIm * re - phaseRe * im) / both;
                t.rotateRows(row - 1, row, above / both, sRe, sIm);
                t.rotateColumns(row - 1, row, above / both, sRe, sIm);
                u.rotateColumns(row - 1, row, above / both, sRe, sIm);
            }
        }

        /**
         * With primes for adjoints and {@code G = U* U' + T* T' - T' T*}, the adjoint of A is {@code U (T' - Y) U*}. Y is
         * strictly lower triangular, and below the diagonal {@code T* Y - Y T* = G - G*}.
         */
        @Override
        public void backward(Operands operands) {
            int n = operands.integer(0);
            u.readOutput(operands, 0, n, n);
            t.readOutput(operands, 2, n, n);
            turn.zero(n, n).addProduct(1, adjoint.adjointOf(u), seed.readAdjoint(operands, 0, n, n));
            seed.readAdjoint(operands, 2, n, n);
            for (int i = 0; i < n; i++) {
                for (int j = 0; j < i; j++) {
                    seed.set(i, j, 0, 0);
                }
            }
            turn.addProduct(1, adjoint.adjointOf(t), seed).addProduct(-1, seed, adjoint);
            for (int i = 0; i < n; i++) {
                for (int j = i - 1; j >= 0; j--) {
                    solve(i, j);
                }
            }
            turn.zero(n, n).addProduct(1, u, seed);
            seed.zero(n, n).addProduct(1, turn, adjoint.adjointOf(u)).addToInputAdjoint(operands);
        }

        /** Puts an element of -Y below the diagonal of the seed, given those above it and to its right. */
        private void solve(int i, int j) {
            double re = turn.re.get(j, i) - turn.re.get(i, j);
            double im = -turn.im.get(j, i) - turn.im.get(i, j);
            for (int k = j + 1; k < i; k++) {
                re -= t.re.get(k, i) * seed.re.get(k, j) + t.im.get(k, i) * seed.im.get(k, j);
                im -= t.re.get(k, i) * seed.im.get(k, j) - t.im.get(k, i) * seed.re.get(k, j);
                re += t.re.get(j, k) * seed.re.get(i, k) + t.im.get(j, k) * seed.im.get(i, k);
                im += t.re.get(j, k) * seed.im.get(i, k) - t.im.get(j, k) * seed.re.get(i, k);
            }
            double gapRe = t.re.get(i, i) - t.re.get(j, j);
            double gapIm = t.im.get(i, i) - t.im.get(j, j);
            double norm = gapRe * gapRe + gapIm * gapIm;
            seed.set(
                    i, j, Dense.quotient(re * gapRe - im * gapIm, norm), Dense.quotient(re * gapIm + im * gapRe, norm));
        }
    }
}
