package org.kemiri.internal.rows;

import org.kemiri.internal.ir.Routine;

/** {@code X b}, for sparse data X whose height is the integer. The inputs are what {@link PackEntries} made of X, then b. */
enum SparseProduct implements Routine, Routine.Worker {
    INSTANCE;

    @Override
    public Worker newWorker() {
        return this;
    }

    @Override
    public void forward(Operands operands) {
        operands.output(0).allocate(operands.integer(0), 0);
        multiplyAdd(operands.input(0).ints, operands.input(1).reals, operands.input(4).reals, operands.output(0).reals);
    }

    @Override
    public void backward(Operands operands) {
        double[] bAdjoint = operands.inputAdjoint(4);
        if (bAdjoint != null) {
            multiplyAdd(operands.input(2).ints, operands.input(3).reals, operands.outputAdjoint(0), bAdjoint);
        }
    }

    private static void multiplyAdd(int[] places, double[] values, double[] x, double[] y) {
        int at = PackEntries.LONGEST;

        for (int end = places[0]; at < end; at += 5) {
            y[places[at]] += (values[at + 1] * x[places[at + 1]] + values[at + 2] * x[places[at + 2]])
                    + (values[at + 3] * x[places[at + 3]] + values[at + 4] * x[places[at + 4]]);
        }
        for (int end = places[1]; at < end; at += 4) {
            y[places[at]] += values[at + 1] * x[places[at + 1]]
                    + values[at + 2] * x[places[at + 2]]
                    + values[at + 3] * x[places[at + 3]];
        }
        for (int end = places[2]; at < end; at += 3) {
            y[places[at]] += values[at + 1] * x[places[at + 1]] + values[at + 2] * x[places[at + 2]];
        }
        for (int end = places[3]; at < end; at += 2) {
            y[places[at]] += values[at + 1] * x[places[at + 1]];
        }
    }
}
