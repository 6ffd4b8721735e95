package org.kemiri.internal.linalg;

import org.kemiri.internal.ir.Routine;

/**
 * The discrete Fourier transform of each column of a matrix, for any length. The integers are the sizes; the inputs and
 * the outputs are a real part and an imaginary one. EJML has none, and Commons Math's takes only powers of 2.
 */
enum Fourier implements Routine {
    FORWARD;

    @Override
    public Worker newWorker() {
        return new Columns();
    }

    private static final class Columns implements Worker {
        private FourierPlan plan = new FourierPlan(1);

        @Override
        public void forward(Operands operands) {
            operands.output(0).copyFrom(operands.input(0));
            operands.output(1).copyFrom(operands.input(1));
            transform(operands, operands.output(0).reals, operands.output(1).reals);
        }

        /** The adjoint is the conjugate transform, which exchanging the parts gives. */
        @Override
        public void backward(Operands operands) {
            transform(operands, operands.outputAdjoint(1), operands.outputAdjoint(0));
            for (int part = 0; part < 2; part++) {
                double[] adjoint = operands.inputAdjoint(part);
                if (adjoint != null) {
                    Panels.current()
                            .addScaled(operands.input(part).length, 1, operands.outputAdjoint(part), 0, adjoint, 0);
                }
            }
        }

        private void transform(Operands operands, double[] re, double[] im) {
            int length = operands.integer(0);
            for (int column = 0; length > 1 && column < operands.integer(1); column++) {
                plan = plan.length == length ? plan : new FourierPlan(length);
                plan.transform(re, im, column * length);
            }
        }
    }
}
