package org.kemiri.sampler;

/**
 * A recipe for Markov chains: {@link Nuts}, {@link Hmc} or a class of your own. A sampler is shared between threads,
 * so whatever changes belongs in its {@link Kernel}. Its {@code toString} names it in reports.
 */
@FunctionalInterface
public interface Sampler {
    /** Starts one chain. */
    Kernel newKernel(Kernel.Setup setup);

    /** The number of warm-up iterations to plan when the user gives none. */
    default int defaultWarmup(int dimension) {
        return 1000;
    }

    /** How many random starting points to compare. The chain starts from the one with the highest density. If it is over 1, a fit later looks for other modes from as many. */
    default int startingCandidates() {
        return 1;
    }

    /** A sampler that never moves, for programs that only generate quantities. */
    static Sampler fixed() {
        return FixedSampler.INSTANCE;
    }

    /**
     * Reads a built-in sampler from text such as {@code nuts}, {@code stan}, {@code nuts:metric=dense,accept=0.9} or
     * {@code hmc:steps=16}.
     *
     * @throws KemiriException if the text names no sampler, or a setting is unknown or out of range
     */
    static Sampler parse(String text) {
        return SamplerText.parse(text);
    }
}
