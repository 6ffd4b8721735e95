package org.kemiri.sampler.internal.adapt;

/** A warm-up schedule. After the last planned iteration it leaves the kernel with its final step size and metric. */
interface Tuner {
    /** Runs one transition and learns from it. Returns how many iterations it now adds to the plan. */
    int iterate(HamiltonianKernel kernel);
}
