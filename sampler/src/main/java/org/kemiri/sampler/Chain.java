package org.kemiri.sampler;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.kemiri.Target;
import org.kemiri.sampler.internal.CountingDensity;
import org.kemiri.sampler.internal.Streams;
import org.kemiri.sampler.internal.optimize.Iterate;
import org.kemiri.sampler.internal.optimize.OtherMode;

/**
 * One Markov chain, run by the caller's thread for as long as the caller likes. It records nothing and allocates
 * nothing once warm, so it suits many small fits; {@link Sampling} is the everyday way in.
 *
 * <p>Interrupting the thread makes the next gradient throw a {@link java.util.concurrent.CancellationException}.
 */
public final class Chain {
    private final CountingDensity density;
    private final Kernel kernel;
    private final int plannedWarmup;
    private final int candidates;
    private final boolean warmupMayGrow;
    private long gradientLimit = Long.MAX_VALUE;
    private int warmupIterations;
    private long iterations;
    private long divergences;
    private long saturations;

    /** @param mayThin whether an iteration may hold several transitions */
    Chain(Target target, Sampler requested, Init init, Warmup warmup, long seed, boolean mayThin) {
        int dimension = target.dimension();
        Sampler sampler = dimension == 0 ? Sampler.fixed() : requested;
        RandomGenerator rng = Streams.of(seed, 0);
        density = new CountingDensity(target.newDensity());
        plannedWarmup = warmup.iterations().orElse(sampler.defaultWarmup(dimension));
        warmupMayGrow = warmup.iterations().isEmpty();
        candidates = Math.max(1, sampler.startingCandidates());
        Iterate start = init.find(target, density, candidates, rng);
        kernel = sampler.newKernel(new Kernel.Setup(
                density,
                start.position(),
                start.logDensity(),
                start.gradient(),
                rng,
                plannedWarmup,
                warmupMayGrow,
                target::gradientCost,
                target.coordinates(),
                mayThin));
    }

    /**
     * Finds a starting point, and takes no step yet.
     *
     * @throws InitializationException if no starting point has a finite log density and gradient
     */
    public static Chain start(Target target, Sampler sampler, Init init, Warmup warmup, long seed) {
        return new Chain(target, sampler, init, warmup, seed, false);
    }

    /**
     * Makes {@link #warmUp} and {@link #advance} start no iteration once {@link #gradients} has reached {@code limit}.
     * Raising the limit lets them go on as if they had never stopped.
     */
    public Chain limitGradients(long limit) {
        gradientLimit = limit;
        return this;
    }

    /** Runs what is left of the warm-up. Returns false if the gradient limit cut it short. */
    public boolean warmUp() {
        while (isWarmingUp() && density.calls() < gradientLimit) {
            step();
        }
        return !isWarmingUp();
    }

    /** Finishes the warm-up, then runs {@code count} iterations. Returns false if the gradient limit cut it short. */
    public boolean advance(int count) {
        if (!warmUp()) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            if (density.calls() >= gradientLimit) {
                return false;
            }
            step();
        }
        return true;
    }

    /** Runs one iteration, of warm-up if any is left, whatever the gradient limit. */
    public void step() {
        if (isWarmingUp()) {
            kernel.warmUp();
            warmupIterations++;
        } else {
            kernel.step();
            iterations++;
            divergences += kernel.divergent() ? 1 : 0;
            saturations += kernel.saturated() ? 1 : 0;
        }
    }

    /** Whether the next iteration belongs to the warm-up. */
    public boolean isWarmingUp() {
        return iterations == 0 && warmupIterations < warmupLength();
    }

    /** The length of the warm-up as now planned. */
    public int warmupLength() {
        return plannedWarmup + (warmupMayGrow ? kernel.extraWarmup() : 0);
    }

    /** The current point of unconstrained space. Do not change the array; the next iteration may. */
    public double[] position() {
        return kernel.position();
    }

    /** Jumps to {@code position}, keeping what warm-up has learned. */
    public void moveTo(double[] position) {
        kernel.moveTo(position);
    }

    /** A live view of the latest iteration. */
    public Transition latest() {
        return kernel;
    }

    /** The step size and metric in use; empty for a sampler that has none. */
    public Optional<Tuning> tuning() {
        return kernel.tuning();
    }

    /** A sampler that takes the first start it finds is spared the search. */
    @Nullable
    OtherMode findOtherMode(Supplier<double[]> starts) {
        return candidates == 1 ? null : OtherMode.find(density, position(), starts, candidates);
    }

    /** What warm-up did about hard geometry, a sentence for each measure. */
    public List<String> measures() {
        return kernel.measures();
    }

    /** Every evaluation of the density so far, those spent on finding a start included. */
    public long gradients() {
        return density.calls();
    }

    /** Iterations since warm-up ended. */
    public long iterations() {
        return iterations;
    }

    /** Divergent iterations since warm-up ended. */
    public long divergences() {
        return divergences;
    }

    /** Iterations since warm-up ended that reached the limit on tree depth. */
    public long saturations() {
        return saturations;
    }
}
