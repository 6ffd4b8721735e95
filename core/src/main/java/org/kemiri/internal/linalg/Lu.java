package org.kemiri.internal.linalg;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_DDRM;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Type;

/** The routines that rest on an LU factorisation. A singular matrix gives infinities or NaN. */
enum Lu implements Routine {
    /** Solves {@code A X = B}. The integers are B's sizes. */
    SOLVE,
    /** The determinant and the log of its absolute value, as one output of two. The integer is the order. */
    DETERMINANT;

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
            int n = operands.integer(0);
            int columns = operands.integer(1);
            double[] z = operands.outputAdjoint(0);
            factors.of(operands.input(0).reals, n, true).solve(z, columns);
            double[] aAdjoint = operands.inputAdjoint(0);
            double[] bAdjoint = operands.inputAdjoint(1);
            if (aAdjoint != null) {
                Panels.multiplyAdd(n, columns, n, -1, z, 0, n, operands.output(0).reals, 0, n, 1, aAdjoint, 0, n);
            }
            if (bAdjoint != null) {
                Panels.addScaled(n * columns, 1, z, 0, bAdjoint, 0);
            }
        }
    }

    private static final class Determinant implements Worker {
        private final Factors factors = new Factors();
        private final Buffer inverse = new Buffer(Type.REAL);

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
            int n = operands.integer(0);
            double[] adjoint = operands.inputAdjoint(0);
            double[] seed = operands.outputAdjoint(0);
            double factor = seed[1] + (seed[0] == 0 ? 0 : seed[0] * operands.output(0).reals[0]);
            if (adjoint != null && factor != 0) {
                inverse.allocate(n * n, 0);
                for (int i = 0; i < n; i++) {
                    inverse.reals[i + i * n] = 1;
                }
                factors.of(operands.input(0).reals, n, true).solve(inverse.reals, n);
                Panels.addScaled(n * n, factor, inverse.reals, 0, adjoint, 0);
            }
        }
    }
}
