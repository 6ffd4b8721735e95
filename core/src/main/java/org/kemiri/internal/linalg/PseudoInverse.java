package org.kemiri.internal.linalg;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.kemiri.internal.ir.Routine;

/** The Moore-Penrose inverse of a matrix of any rank, whose sizes are the integers. */
record PseudoInverse(String name) implements Routine {
    @Override
    public Worker newWorker() {
        return new Inverter(name);
    }

    private static final class Inverter implements Worker {
        private final String function;
        private final ThinSvd.Factors factors = new ThinSvd.Factors();
        private final DMatrixRMaj a = Dense.empty();
        private final DMatrixRMaj p = Dense.empty();
        private final DMatrixRMaj g = Dense.empty();
        private final DMatrixRMaj square = Dense.empty();
        private final DMatrixRMaj term = Dense.empty();

        Inverter(String function) {
            this.function = function;
        }

        @Override
        public void forward(Operands operands) {
            int rows = operands.integer(0);
            int columns = operands.integer(1);
            int count = factors.decompose(function, operands.input(0), rows, columns);
            double negligible = count == 0 ? 0 : Math.ulp(1.0) * Math.max(rows, columns) * factors.s.get(0, 0);
            for (int k = 0; k < count; k++) {
                double value = factors.s.get(k, k);
                factors.s.set(k, k, value > negligible ? 1 / value : 0);
            }
            CommonOps_DDRM.mult(factors.v, factors.s, term);
            Dense.write(CommonOps_DDRM.multTransB(term, factors.u, p), operands.output(0));
        }

        /** Golub and Pereyra (1973): {@code -P' G P' + (I - A P) G' P P' + P' P G' (I - P A)}, at constant rank. */
        @Override
        public void backward(Operands operands) {
            int rows = operands.integer(0);
            int columns = operands.integer(1);
            double[] adjoint = operands.inputAdjoint(0);
            Dense.read(operands.input(0).reals, rows, columns, a);
            Dense.read(operands.output(0).reals, columns, rows, p);
            Dense.read(operands.outputAdjoint(0), columns, rows, g);

            CommonOps_DDRM.multTransB(g, p, square);
            Dense.add(-1, CommonOps_DDRM.multTransA(p, square, term), adjoint);

            CommonOps_DDRM.multTransB(p, p, square);
            Dense.add(1, CommonOps_DDRM.multTransA(g, square, term), adjoint);
            CommonOps_DDRM.mult(p, term, square);
            Dense.add(-1, CommonOps_DDRM.mult(a, square, term), adjoint);

            CommonOps_DDRM.multTransB(p, g, square);
            Dense.add(1, CommonOps_DDRM.multTransA(p, square, term), adjoint);
            CommonOps_DDRM.mult(p, a, square);
            Dense.add(-1, CommonOps_DDRM.mult(term, square, g), adjoint);
        }
    }
}
