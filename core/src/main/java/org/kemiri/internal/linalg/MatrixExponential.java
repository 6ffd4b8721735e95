package org.kemiri.internal.linalg;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;
import org.kemiri.internal.ir.Routine;

/**
 * The exponential of a square matrix, whose order is the integer, by scaling and squaring a Padé approximant (Higham
 * 2005). EJML reads the buffers as transposes, which is harmless since {@code exp(A') = exp(A)'}.
 */
final class MatrixExponential implements Routine {
    /** The approximant of degree 9, which is exact to rounding up to a norm of 2.09. */
    private static final double[] COEFFICIENTS = {
        17643225600.0, 8821612800.0, 2075673600, 302702400, 30270240, 2162160, 110880, 3960, 90, 1
    };

    @Override
    public String name() {
        return "matrix_exp";
    }

    @Override
    public Worker newWorker() {
        return new Exponentiator();
    }

    private static final class Exponentiator implements Worker {
        private final Lu.Factors factors = new Lu.Factors();
        private final DMatrixRMaj a = Dense.empty();
        private final DMatrixRMaj square = Dense.empty();
        private final DMatrixRMaj even = Dense.empty();
        private final DMatrixRMaj odd = Dense.empty();
        private final DMatrixRMaj work = Dense.empty();

        @Override
        public void forward(Operands operands) {
            int n = operands.integer(0);
            a.reshape(n, n);
            System.arraycopy(operands.input(0).reals, 0, a.data, 0, n * n);
            exponentiate();
            System.arraycopy(a.data, 0, operands.output(0).resize(n * n).reals, 0, n * n);
        }

        /** The adjoint is the upper right block of {@code exp([A' G; 0 A'])}, which is linear in G. */
        @Override
        public void backward(Operands operands) {
            int n = operands.integer(0);
            double[] adjoint = operands.inputAdjoint(0);
            double size = n == 0 ? 0 : NormOps_DDRM.inducedPInf(Dense.read(operands.outputAdjoint(0), n, n, work));
            if (adjoint == null || size == 0) {
                return;
            }
            a.reshape(2 * n, 2 * n);
            a.zero();
            for (int i = 0; i < n; i++) {
                for (int j = 0; j < n; j++) {
                    a.set(i, j, operands.input(0).reals[j + i * n]);
                    a.set(n + i, n + j, a.get(i, j));
                    a.set(i, n + j, work.get(i, j) / size);
                }
            }
            exponentiate();
            work.reshape(n, n);
            CommonOps_DDRM.extract(a, 0, n, n, 2 * n, work, 0, 0);
            Dense.add(size, work, adjoint);
        }

        private void exponentiate() {
            double norm = NormOps_DDRM.inducedPInf(a);
            if (!Double.isFinite(norm)) {
                a.fill(Double.NaN);
                return;
            }
            int squarings = Math.max(0, Math.getExponent(norm));
            CommonOps_DDRM.scale(Math.scalb(1.0, -squarings), a);
            CommonOps_DDRM.mult(a, a, square);
            polynomial(0, even);
            polynomial(1, odd);
            CommonOps_DDRM.mult(a, odd, work);
            CommonOps_DDRM.add(even, work, a);
            CommonOps_DDRM.subtractEquals(even, work);
            factors.of(even.data, a.numRows, false).solve(a.data, a.numRows);
            for (int i = 0; i < squarings; i++) {
                a.setTo(CommonOps_DDRM.mult(a, a, work));
            }
        }

        /** Horner's rule in the square of the matrix, over every second coefficient from {@code first}. */
        private void polynomial(int first, DMatrixRMaj result) {
            int degree = COEFFICIENTS.length - 2 + first;
            CommonOps_DDRM.scale(COEFFICIENTS[degree], square, result);
            for (degree -= 2; degree >= 0; degree -= 2) {
                for (int i = 0; i < result.numRows; i++) {
                    result.add(i, i, COEFFICIENTS[degree]);
                }
                if (degree > first) {
                    result.setTo(CommonOps_DDRM.mult(result, square, work));
                }
            }
        }
    }
}
