package org.kemiri.internal.linalg;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.qr.QRDecompositionHouseholderColumn_DDRM;
import org.kemiri.internal.ir.Routine;

/**
 * {@code A = Q R} for a matrix with at least as many rows as columns, which are the integers. R is square and its
 * diagonal is not negative; a third output holds the signs that this took out of the Householder form.
 */
final class ThinQr implements Routine {
    @Override
    public String name() {
        return "qr";
    }

    @Override
    public Worker newWorker() {
        return new Decomposer();
    }

    private static final class Decomposer implements Worker {
        private final QRDecompositionHouseholderColumn_DDRM qr = new QRDecompositionHouseholderColumn_DDRM();
        private final DMatrixRMaj q = Dense.empty();
        private final DMatrixRMaj r = Dense.empty();
        private final DMatrixRMaj work = Dense.empty();
        private final DMatrixRMaj middle = Dense.empty();

        @Override
        public void forward(Operands operands) {
            int rows = operands.integer(0);
            int n = operands.integer(1);
            double[] signs = operands.output(2).resize(n).reals;
            q.reshape(rows, n);
            r.reshape(n, n);
            if (n > 0) {
                qr.decompose(Dense.read(operands.input(0).reals, rows, n, work));
                qr.getQ(q, true);
                qr.getR(r, true);
            }
            for (int j = 0; j < n; j++) {
                signs[j] = r.get(j, j) < 0 ? -1 : 1;
            }
            CommonOps_DDRM.multCols(q, signs);
            CommonOps_DDRM.multRows(signs, r);
            Dense.write(q, operands.output(0));
            Dense.write(r, operands.output(1));
        }

        /** Seeger and others (2017), "Auto-differentiating linear algebra", for the transposed factorisation. */
        @Override
        public void backward(Operands operands) {
            int rows = operands.integer(0);
            int n = operands.integer(1);
            Dense.read(operands.output(0).reals, rows, n, q);
            Dense.read(operands.output(1).reals, n, n, r);
            CommonOps_DDRM.multTransB(r, Dense.read(operands.outputAdjoint(1), n, n, work), middle);
            CommonOps_DDRM.multAddTransA(-1, Dense.read(operands.outputAdjoint(0), rows, n, work), q, middle);
            for (int i = 0; i < n; i++) {
                for (int j = 0; j < i; j++) {
                    middle.set(j, i, middle.get(i, j));
                }
            }
            CommonOps_DDRM.multAdd(q, middle, work);
            for (int i = 0; i < rows; i++) {
                TriangularSolver_DDRM.solveU(r.data, 0, n, n, work.data, i * n, 1, 1);
            }
            Dense.add(1, work, operands.inputAdjoint(0));
        }
    }
}
