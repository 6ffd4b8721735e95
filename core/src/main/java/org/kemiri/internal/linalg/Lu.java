package org.kemiri.internal.linalg;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_DDRM;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Type;

/** The routines that rest on an LU factorisation. Solving with a singular matrix gives infinities or NaN. */
enum Lu implements Routine {
    /** Solves {@code A X = B}. The integers are B's sizes. */
    SOLVE,
    /** The determinant and the log of its absolute value, as one output of two. The integer is the order. */
    DETERMINANT;

    @Override
    public boolean actsOnColumns() {
        return this == SOLVE;
    }

    @Override
    public Worker newWorker() {
        return this == SOLVE ? new Solver() : new Determinant();
    }

    /** A factorisation of a column-major matrix or of its transpose. */
    static final class Factors {
        private final LUDecompositionAlt_DDRM lu = new LUDecompositionAlt_DDRM();
        private final DMatrixRMaj matrix = Dense.empty();
        private final Buffer column = new Buffer(Type.REAL);

        Factors of(double[] a, int n, boolean transposed) {
            Dense.read(a, n, n, matrix);
            if (n > 0) {
                if (transposed) {
                    CommonOps_DDRM.transpose(matrix);
                }
                lu.decompose(matrix);
            }
            return this;
        }

        /** Overwrites the right-hand sides. */
        void solve(double[] x, int columns) {
            int n = matrix.numRows;
            double[] scratch = column.resize(n).reals;
            for (int at = 0; at < n * columns; at += n) {
                System.arraycopy(x, at, scratch, 0, n);
                lu._solveVectorInternal(scratch);
                System.arraycopy(scratch, 0, x, at, n);
            }
        }
    }

    private static final class Solver implements Worker {
        private final Factors factors = new Factors();

        @Override
        public void forward(Operands operands) {
            operands.output(0).copyFrom(operands.input(1));
            factors.of(operands.input(0).reals, operands.integer(0), false)
                    .solve(operands.output(0).reals, operands.integer(1));
        }

        @Override
        public void backward(Operands operands) {
            Panels panels = Panels.current();
            int n = operands.integer(0);
            int columns = operands.integer(1);
            double[] z = operands.outputAdjoint(0);
            factors.of(operands.input(0).reals, n, true).solve(z, columns);
            double[] aAdjoint = operands.inputAdjoint(0);
            double[] bAdjoint = operands.inputAdjoint(1);
            if (aAdjoint != null) {
                panels.multiplyAdd(n, columns, n, -1, z, 0, n, operands.output(0).reals, 0, n, 1, aAdjoint, 0, n);
            }
            if (bAdjoint != null) {
                panels.addScaled(n * columns, 1, z, 0, bAdjoint, 0);
            }
        }
    }

    private static final class Determinant implements Worker {
        private final Factors factors = new Factors();
        private final Buffer work = new Buffer(Type.REAL);

        @Override
        public void forward(Operands operands) {
            int n = operands.integer(0);
            LUDecompositionAlt_DDRM lu = factors.of(operands.input(0).reals, n, false).lu;
            double[] result = operands.output(0).resize(2).reals;
            result[0] = n == 0 ? 1 : lu.computeDeterminant().real;
            result[1] = 0;
            for (int i = 0; i < n; i++) {
                result[1] += Math.log(Math.abs(lu.getLU().get(i, i)));
            }
        }

        @Override
        public void backward(Operands operands) {
            Panels panels = Panels.current();
            int n = operands.integer(0);
            double[] adjoint = operands.inputAdjoint(0);
            double[] seed = operands.outputAdjoint(0);
            if (adjoint != null && seed[0] != 0) {
                addCofactors(factors.of(operands.input(0).reals, n, false).lu, n, seed[0], adjoint);
            }
            if (adjoint != null && seed[1] != 0) {
                work.allocate(n * n, 0);
                for (int i = 0; i < n; i++) {
                    work.reals[i + i * n] = 1;
                }
                factors.of(operands.input(0).reals, n, true).solve(work.reals, n);
                panels.addScaled(n * n, seed[1], work.reals, 0, adjoint, 0);
            }
        }

        /** For {@code P A = L U}, the adjugate of A is {@code det(P) adj(U) L^-1 P}, which needs no division. */
        private void addCofactors(LUDecompositionAlt_DDRM lu, int n, double factor, double[] adjoint) {
            Panels panels = Panels.current();
            DMatrixRMaj packed = lu.getLU();
            int[] pivot = lu.getPivot();
            double[] adjugate = adjugateOfUpper(packed, n);
            double signed = factor;
            for (int i = n - 1; i >= 0; i--) {
                for (int k = i + 1; k < n; k++) {
                    panels.addScaled(n, -packed.get(k, i), adjugate, k * n, adjugate, i * n);
                    signed = pivot[k] < pivot[i] ? -signed : signed;
                }
            }
            for (int i = 0; i < n; i++) {
                for (int j = 0; j < n; j++) {
                    adjoint[pivot[i] + j * n] += signed * adjugate[j + i * n];
                }
            }
        }

        /** Grows a corner at a time: the adjugate of {@code [U u; 0 d]} is {@code [d adj(U), -adj(U) u; 0, det(U)]}. */
        private double[] adjugateOfUpper(DMatrixRMaj upper, int n) {
            Panels panels = Panels.current();
            work.allocate(n * n, 0);
            double[] adjugate = work.reals;
            double determinant = 1;
            for (int j = 0; j < n; j++) {
                for (int k = 0; k < j; k++) {
                    panels.addScaled(k + 1, -upper.get(k, j), adjugate, k * n, adjugate, j * n);
                    Panels.scale(k + 1, upper.get(j, j), adjugate, k * n);
                }
                adjugate[j + j * n] = determinant;
                determinant *= upper.get(j, j);
            }
            return adjugate;
        }
    }
}
