package org.kemiri.sampler.internal.adapt;

import java.util.function.LongSupplier;

/** A warm-up schedule. After the last planned iteration it leaves the kernel with its final step size and metric. */
public interface Tuner {
    /**
     * @param length the iterations planned
     * @param informed whether the chain was given its first metric
     * @param gradientCost roughly the floating-point operations in a gradient; slow to ask for
     */
    record Task(int dimension, int length, boolean mayGrow, boolean informed, LongSupplier gradientCost) {}

    /** Runs one transition and learns from it. Returns how many iterations it now adds to the plan. */
    int iterate(TunedChain kernel);
}
