package org.kemiri.internal.tensor;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Routine;

/** A routine that talks to the run's context and needs no scratch space. */
interface ContextRoutine extends Routine, Routine.Worker {
    /** The most elements that one variable may have. */
    int LENGTH_LIMIT = 500_000_000;

    @Override
    default Worker newWorker() {
        return this;
    }

    @Override
    default boolean isPure() {
        return false;
    }

    /** The call's integers, checked as the sizes of a variable. */
    static List<Integer> sizes(String name, Operands operands) {
        List<Integer> sizes = new ArrayList<>();
        double length = 1;
        for (int axis = 0; axis < operands.integerCount(); axis++) {
            int size = operands.integer(axis);
            if (size < 0) {
                throw new Failure(Check.FATAL, name + " is declared with the negative size " + size);
            }
            sizes.add(size);
            length *= size;
        }
        if (length > LENGTH_LIMIT) {
            throw Failure.exhausted(name + " has sizes " + sizes + ", past the limit of " + LENGTH_LIMIT + " elements");
        }
        return sizes;
    }
}
