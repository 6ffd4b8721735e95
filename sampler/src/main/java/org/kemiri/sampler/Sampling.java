package org.kemiri.sampler;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.kemiri.Posterior;
import org.kemiri.Target;
import org.kemiri.sampler.internal.Require;

/**
 * The settings of a fit, and the way to start one. Immutable. A value out of range throws a {@link org.kemiri.KemiriException}.
 * The seed fixes the draws, whatever the threads.
 */
public final class Sampling {
    private static final int MOST_CHAINS = 1_000_000;

    private static final Sampling DEFAULTS = new Sampling(new Plan());

    /** Changed only between being copied and being published. */
    static final class Plan implements Cloneable {
        List<Sampler> samplers = List.of(Nuts.defaults());
        List<Init> inits = List.of(Init.random());
        int chains = 4;
        int firstChain = 1;
        Warmup warmup = Warmup.automatic();
        int draws = 1000;
        int thin = 1;
        boolean mayThin = true;
        long seed = 1;
        boolean saveWarmup;
        boolean keepDraws = true;
        int threads = Integer.MAX_VALUE;

        @Nullable
        Executor executor;

        IntFunction<? extends ChainListener> listeners = id -> new ChainListener() {};
        Consumer<Run.Progress> progress = ignored -> {};
        /** Set when the length is given in iterations rather than in kept draws. */
        int iterations = -1;

        int iterations() {
            long count = iterations >= 0 ? iterations : (long) draws * thin;
            if (count > Integer.MAX_VALUE) {
                throw Require.refusal("draws times thinning", "at most " + Integer.MAX_VALUE, count);
            }
            return (int) count;
        }

        int draws() {
            return (int) ((iterations() + (thin - 1L)) / thin);
        }

        private Plan copy() {
            try {
                return (Plan) clone();
            } catch (CloneNotSupportedException impossible) {
                throw new AssertionError(impossible);
            }
        }
    }

    private final Plan plan;

    private Sampling(Plan plan) {
        this.plan = plan;
    }

    /** Four chains of {@link Nuts#defaults}, each keeping 1000 draws after an automatic warm-up, from seed 1. */
    public static Sampling defaults() {
        return DEFAULTS;
    }

    /** One sampler for every chain. */
    public Sampling withSampler(Sampler sampler) {
        return withSamplers(List.of(sampler));
    }

    /** A sampler for each chain, as when each starts from its own metric. A short list is used in rotation. */
    public Sampling withSamplers(List<? extends Sampler> samplers) {
        Require.atLeast(1, samplers.size(), "the number of samplers");
        return change(copy -> copy.samplers = List.copyOf(samplers));
    }

    /** How every chain starts; at random unless set. */
    public Sampling withInit(Init init) {
        return withInits(List.of(init));
    }

    /** A start for each chain. A short list is used in rotation. */
    public Sampling withInits(List<Init> inits) {
        Require.atLeast(1, inits.size(), "the number of initial values");
        return change(copy -> copy.inits = List.copyOf(inits));
    }

    /**
     * Starts each chain of a fit of {@code next} where one of {@code earlier} ended, with its step size and metric.
     * Parameters are matched by name and label, and a new group starts at the mean of the old ones. Warm-up still runs.
     */
    public Sampling startingFrom(Fit earlier, Posterior next) {
        WarmStart start = new WarmStart(earlier, next);
        return withInits(start.inits()).withSamplers(start.samplers(sampler()));
    }

    /** 4 unless set. */
    public Sampling withChains(int chains) {
        if (chains > MOST_CHAINS) {
            throw Require.refusal("the number of chains", "at most " + MOST_CHAINS, chains);
        }
        return change(copy -> copy.chains = Require.atLeast(1, chains, "the number of chains"));
    }

    /** Numbers the chains from {@code id}. A chain's draws depend on the seed and its number, not on the other chains. */
    public Sampling withFirstChain(int id) {
        return change(copy -> copy.firstChain = Require.atLeast(0, id, "the first chain's number"));
    }

    /** {@link Warmup#automatic} unless set. */
    public Sampling withWarmup(Warmup warmup) {
        return change(copy -> copy.warmup = warmup);
    }

    /** Exactly this many warm-up iterations. */
    public Sampling withWarmup(int iterations) {
        return withWarmup(Warmup.of(iterations));
    }

    /** The draws that each chain keeps, after thinning. */
    public Sampling withDraws(int draws) {
        return change(copy -> {
            copy.draws = Require.atLeast(0, draws, "the number of draws");
            copy.iterations = -1;
        });
    }

    /** In place of {@link #withDraws}, the iterations after warm-up before thinning: CmdStan's {@code num_samples}. */
    public Sampling withIterations(int iterations) {
        return change(copy -> copy.iterations = Require.atLeast(0, iterations, "the number of iterations"));
    }

    /** Keeps the first iteration of every {@code thin}. Only kept draws are recorded. Unless this or the warm-up is set, a chain that mixes slowly thins itself. */
    public Sampling withThin(int thin) {
        return change(copy -> {
            copy.thin = Require.atLeast(1, thin, "the thinning");
            copy.mayThin = false;
        });
    }

    /** Fixes the draws, whatever the number of threads; 1 unless set. */
    public Sampling withSeed(long seed) {
        return change(copy -> copy.seed = seed);
    }

    /** Whether listeners also get warm-up draws. The other draws are the same either way. */
    public Sampling withSaveWarmup(boolean save) {
        return change(copy -> copy.saveWarmup = save);
    }

    /** With false, draws go only to the listeners: memory stays constant, and the {@link Fit} holds no draws. */
    public Sampling withKeepDraws(boolean keep) {
        return change(copy -> copy.keepDraws = keep);
    }

    /**
     * Runs at most this many chains at once. By default, one for each processor or, with an executor, all of them.
     * Without an executor, threads that no chain needs help with the long loops of those that run.
     */
    public Sampling withThreads(int threads) {
        return change(copy -> copy.threads = Require.atLeast(1, threads, "the number of threads"));
    }

    /**
     * Runs the chains on {@code executor} instead of on threads of the run's own. If it has started none after 0.2 s
     * and a thread waits for the fit, one new thread stands in for that one. So the executor's own tasks may wait.
     */
    public Sampling withExecutor(Executor executor) {
        return change(copy -> copy.executor = executor);
    }

    /** Makes a listener for each chain, given the chain's number, once the chain has found its starting point. */
    public Sampling withListener(IntFunction<? extends ChainListener> listeners) {
        return change(copy -> copy.listeners = listeners);
    }

    /** Calls come from the chains' threads, at most about ten a second and never two at once. */
    public Sampling onProgress(Consumer<Run.Progress> progress) {
        return change(copy -> copy.progress = progress);
    }

    /** The first chain's sampler. */
    public Sampler sampler() {
        return plan.samplers.get(0);
    }

    public int chains() {
        return plan.chains;
    }

    public Warmup warmup() {
        return plan.warmup;
    }

    /** The draws that each chain keeps. */
    public int draws() {
        return plan.draws();
    }

    public int thin() {
        return plan.thin;
    }

    public long seed() {
        return plan.seed;
    }

    /** Starts the chains and returns at once. */
    public Run start(Target target) {
        return Run.start(plan, target);
    }

    /**
     * Samples and waits for the result.
     *
     * @throws InitializationException if a chain finds no starting point
     * @throws CancellationException if the thread is interrupted; the chains stop, and the interrupt stays set
     */
    public Fit run(Target target) {
        try (Run run = start(target)) {
            return run.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted while sampling " + target.name());
        }
    }

    private Sampling change(Consumer<Plan> edit) {
        Plan copy = plan.copy();
        edit.accept(copy);
        return new Sampling(copy);
    }
}
