package org.kemiri.sampler;

import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.Target;

/** The moving part of one chain, made by a {@link Sampler}. One thread uses it at a time. */
public interface Kernel extends Transition {
    /**
     * What a kernel starts from. The arrays are the kernel's to keep.
     *
     * @param density the only way to the target; its calls are counted, and throw once the chain is cancelled
     * @param position a point with a finite log density and gradient
     * @param logDensity the log density at {@code position}
     * @param gradient its gradient there
     * @param rng the only source of randomness, so that a seed fixes the draws
     * @param warmup how many calls of {@link #warmUp} are planned
     * @param warmupMayGrow whether {@link #extraWarmup} will be heeded
     * @param gradientCost roughly the floating-point operations in one call of {@code density}; slow to ask for
     * @param variables the parameter to which each coordinate belongs
     * @param mayThin whether {@link #step} may take several transitions, if the chain mixes slowly
     */
    record Setup(
            LogDensity density,
            double[] position,
            double logDensity,
            double[] gradient,
            RandomGenerator rng,
            int warmup,
            boolean warmupMayGrow,
            LongSupplier gradientCost,
            Layout variables,
            boolean mayThin) {

        /** For a density with no named variables. */
        public Setup(
                LogDensity density,
                double[] position,
                double logDensity,
                double[] gradient,
                RandomGenerator rng,
                int warmup,
                boolean warmupMayGrow,
                LongSupplier gradientCost) {
            this(
                    density,
                    position,
                    logDensity,
                    gradient,
                    rng,
                    warmup,
                    warmupMayGrow,
                    gradientCost,
                    Target.of(position.length, () -> density).coordinates(),
                    false);
        }
    }

    /** Takes one transition that leaves the target invariant. It must not adapt. */
    void step();

    /** Takes one transition and learns from it. All calls come before the first {@link #step}. */
    default void warmUp() {
        step();
    }

    /** The warm-up iterations that the kernel has so far added to those planned. */
    default int extraWarmup() {
        return 0;
    }

    /** The current position. The caller does not change the array, and the next transition may. */
    double[] position();

    /** Jumps to a copy of {@code position}, keeping the tuning and evaluating the density afresh. */
    void moveTo(double[] position);

    /** What warm-up did about hard geometry, a sentence for each measure. */
    default List<String> measures() {
        return List.of();
    }

    /** The step size and metric in use, if the kernel has such things. */
    default Optional<Tuning> tuning() {
        return Optional.empty();
    }
}
