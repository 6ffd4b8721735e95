package org.kemiri.internal.linalg;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.math.Gammas;

/**
 * The exponential of a square matrix, whose order is the integer, by scaling and squaring a Taylor polynomial that is
 * evaluated in the manner of Paterson and Stockmeyer (1973). It needs only products, and so does its derivative.
 */
final class MatrixExponential implements Routine {
    /** Up to this norm the first term that is left out, of degree 17, is below rounding. */
    private static final double LARGEST_NORM = 0.75;

    private static final double[] COEFFICIENTS = IntStream.rangeClosed(0, 16)
            .mapToDouble(k -> 1 / Gammas.gamma(k + 1))
            .toArray();

    @Override
    public String name() {
        return "matrix_exp";
    }

    @Override
    public Worker newWorker() {
        return new Exponentiator();
    }

    /** A matrix, and its derivative in one direction. */
    private record Dual(double[] value, double[] slope) {
        Dual(int length) {
            this(new double[length], new double[length]);
        }
    }

    private static final class Exponentiator implements Worker {
        private Dual first = new Dual(0), second = first, third = first, fourth = first, result = first, spare = first;
        private Panels panels = Panels.PLAIN;
        private int n;
        private boolean withSlopes;

        @Override
        public void forward(Operands operands) {
            prepare(operands.integer(0), false);
            System.arraycopy(operands.input(0).reals, 0, first.value, 0, n * n);
            exponentiate();
            System.arraycopy(result.value, 0, operands.output(0).resize(n * n).reals, 0, n * n);
        }

        /** The adjoint is the derivative of the exponential at the transpose, in the direction of the output's adjoint. */
        @Override
        public void backward(Operands operands) {
            double[] adjoint = operands.inputAdjoint(0);
            if (adjoint != null) {
                prepare(operands.integer(0), true);
                Panels.transpose(n, n, operands.input(0).reals, first.value);
                System.arraycopy(operands.outputAdjoint(0), 0, first.slope, 0, n * n);
                exponentiate();
                panels.addScaled(n * n, 1, result.slope, 0, adjoint, 0);
            }
        }

        private void prepare(int order, boolean slopes) {
            n = order;
            withSlopes = slopes;
            panels = n > 4 ? Panels.current() : Panels.PLAIN;
            if (first.value.length < n * n) {
                first = new Dual(n * n);
                second = new Dual(n * n);
                third = new Dual(n * n);
                fourth = new Dual(n * n);
                result = new Dual(n * n);
                spare = new Dual(n * n);
            }
        }

        private void exponentiate() {
            double norm = norm(first.value);
            if (!Double.isFinite(norm)) {
                Arrays.fill(result.value, Double.NaN);
                Arrays.fill(result.slope, Double.NaN);
                return;
            }
            int squarings = Math.max(0, Math.getExponent(norm / LARGEST_NORM) + 1);
            if (squarings > 0) {
                double scale = Math.scalb(1.0, -squarings);
                Panels.scale(n * n, scale, first.value, 0);
                Panels.scale(withSlopes ? n * n : 0, scale, first.slope, 0);
            }
            multiply(first, first, second, false);
            multiply(first, second, third, false);
            multiply(second, second, fourth, false);
            cubic(12, COEFFICIENTS[16], result);
            for (int degree = 8; degree >= 0; degree -= 4) {
                cubic(degree, 0, spare);
                multiply(fourth, result, spare, true);
                swap();
            }
            for (int i = 0; i < squarings; i++) {
                multiply(result, result, spare, false);
                swap();
            }
        }

        private double norm(double[] a) {
            double norm = 0;
            for (int at = 0; at < n * n; at += n) {
                double sum = 0;
                for (int i = at; i < at + n; i++) {
                    sum += Math.abs(a[i]);
                }
                norm = Math.max(norm, sum);
            }
            return norm;
        }

        private void swap() {
            Dual latest = spare;
            spare = result;
            result = latest;
        }

        /** Four terms from the given degree, over that power of the matrix, and a multiple of the fourth power. */
        private void cubic(int degree, double last, Dual to) {
            combine(degree, last, first.value, second.value, third.value, fourth.value, to.value);
            for (int i = 0; i < n; i++) {
                to.value[i + i * n] += COEFFICIENTS[degree];
            }
            if (withSlopes) {
                combine(degree, last, first.slope, second.slope, third.slope, fourth.slope, to.slope);
            }
        }

        private void combine(int degree, double last, double[] a, double[] b, double[] c, double[] d, double[] to) {
            double p = COEFFICIENTS[degree + 1], q = COEFFICIENTS[degree + 2], r = COEFFICIENTS[degree + 3];
            for (int i = 0; i < n * n; i++) {
                to[i] = (last * d[i] + r * c[i]) + q * b[i] + p * a[i];
            }
        }

        private void multiply(Dual left, Dual right, Dual to, boolean adds) {
            panels.squareProduct(n, left.value, right.value, to.value, adds);
            if (withSlopes) {
                panels.squareProduct(n, left.value, right.slope, to.slope, adds);
                panels.squareProduct(n, left.slope, right.value, to.slope, true);
            }
        }
    }
}
