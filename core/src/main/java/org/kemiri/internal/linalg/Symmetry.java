package org.kemiri.internal.linalg;

import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Routine;

/** The check that routines on symmetric matrices make, as a routine of its own too. Its integer is the order. */
record Symmetry(String name) implements Routine, Routine.Worker {
    private static final double TOLERANCE = 1e-8;

    static void check(String name, double[] a, int n) {
        for (int j = 0; j < n; j++) {
            for (int i = j + 1; i < n; i++) {
                double lower = a[i + j * n];
                double upper = a[j + i * n];
                if (!(Math.abs(lower - upper) <= TOLERANCE) && !isRounding(lower, upper)) {
                    throw new Failure(
                            Check.REJECT,
                            name + " is not symmetric: element [" + (i + 1) + "," + (j + 1) + "] is " + lower
                                    + ", but [" + (j + 1) + "," + (i + 1) + "] is " + upper);
                }
            }
        }
    }

    /** In large elements, rounding alone exceeds the absolute tolerance. */
    private static boolean isRounding(double lower, double upper) {
        return Math.abs(lower - upper) < 1e-14 * Math.abs(lower);
    }

    @Override
    public Worker newWorker() {
        return this;
    }

    @Override
    public void forward(Operands operands) {
        check(name, operands.input(0).reals, operands.integer(0));
    }

    @Override
    public void backward(Operands operands) {}
}
