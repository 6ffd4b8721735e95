package org.kemiri.sampler;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.kemiri.KemiriException;
import org.kemiri.Target;
import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.internal.Streams;
import org.kemiri.sampler.internal.approximate.Gaussian;
import org.kemiri.sampler.internal.approximate.Proposals;
import org.kemiri.sampler.internal.approximate.Ridge;
import org.kemiri.sampler.internal.approximate.ThreadDensity;

/**
 * A way to draw from a normal distribution, or a mixture of a few, that is close to the posterior on unconstrained space.
 * Each result comes with an {@link ApproximationReport}, which says how close. Immutable. The seed fixes the draws,
 * whatever the threads.
 *
 * @param <A> the method itself, so that its own settings and these may come in any order
 */
public abstract sealed class Approximation<A extends Approximation<A>> implements Cloneable
        permits Pathfinder, Laplace, Advi {
    /**
     * What a method found.
     *
     * @param paths for each component, the number of the search that found it, from 1
     */
    record Found(List<Gaussian> components, List<Integer> paths, List<Problem> problems) {
        Found(Gaussian only, List<Problem> problems) {
            this(List.of(only), List.of(1), problems);
        }
    }

    // Changed only between being copied and being published.
    List<Init> inits = List.of(Init.random());
    int draws = 1000;
    int proposals = 4000;
    boolean resampling;
    long seed = 1;
    int threads = Runtime.getRuntime().availableProcessors();

    Approximation(boolean resampling) {
        this.resampling = resampling;
    }

    /**
     * Reads text such as {@code pathfinder}, {@code pathfinder:paths=8}, {@code laplace:resample=on}, {@code meanfield}
     * or {@code fullrank}. Empty if it starts with no method's name.
     *
     * @throws KemiriException if a setting is unknown or out of range
     */
    public static Optional<Approximation<?>> parse(String text) {
        return ApproximationText.parse(text);
    }

    /** 1000 unless set. */
    public A withDraws(int draws) {
        return change(copy -> copy.draws = Require.atLeast(0, draws, "the number of draws"));
    }

    /**
     * How many draws are weighed against the posterior, and so are there to resample from; 4000 unless set. Without
     * resampling there are at least as many as the draws.
     */
    public A withProposals(int proposals) {
        return change(copy -> copy.proposals = Require.atLeast(1, proposals, "the number of proposals"));
    }

    /** Whether the draws are chosen among the proposals by their Pareto-smoothed weights. By default only Pathfinder's are. */
    public A withResampling(boolean resampling) {
        return change(copy -> copy.resampling = resampling);
    }

    /** How every search starts; at random unless set. */
    public A withInit(Init init) {
        return withInits(List.of(init));
    }

    /** A start for each search. A short list is used in rotation. */
    public A withInits(List<Init> inits) {
        Require.atLeast(1, inits.size(), "the number of initial values");
        return change(copy -> copy.inits = List.copyOf(inits));
    }

    /** 1 unless set. */
    public A withSeed(long seed) {
        return change(copy -> copy.seed = seed);
    }

    /** One for each processor unless set. With 1, all is done on the caller's thread. */
    public A withThreads(int threads) {
        return change(copy -> copy.threads = Require.atLeast(1, threads, "the number of threads"));
    }

    /** Whether the draws are resampled. */
    public boolean isResampling() {
        return resampling;
    }

    /**
     * Approximates {@code target}, and records its variables at each draw.
     *
     * @throws InitializationException if a search finds no starting point
     * @throws ApproximationException if the method finds nothing to draw from
     * @throws CancellationException if the thread is interrupted
     */
    public Fit run(Target target) {
        return draw(target).toFit();
    }

    /** Like {@link #run}, but stops at the draws on unconstrained space, which take almost no memory. */
    public ApproximateDraws draw(Target target) {
        if (target.dimension() == 0) {
            throw new KemiriException(
                    target.name() + " has no parameters, so there is nothing to approximate. Sample it instead");
        }
        LongAdder calls = new LongAdder();
        Found found = find(target, calls);
        int count = resampling ? proposals : Math.max(proposals, draws);
        // The mixture's density holds only if each component gives as many as the others.
        count = Math.addExact(count, Math.floorMod(-count, found.components().size()));
        Proposals proposed = new Proposals(
                found.components(),
                count,
                Streams.derive(seed, -1),
                () -> new ThreadDensity(target, calls),
                Math.min(threads, count));
        Weighing weighing = new Weighing(target, proposed, resampling, draws);
        Optional<double[]> ridge = ridge(found.components(), new ThreadDensity(target, calls));
        ApproximationReport report = weighing.report(toString(), calls.sum(), found.problems(), ridge);
        return new ApproximateDraws(
                target,
                proposed,
                found.paths(),
                weighing.choose(Streams.of(seed, -2)),
                report,
                Streams.derive(seed, -3));
    }

    /** A direction in which the last normal is far too narrow, unless any of them is wide enough in all. */
    private Optional<double[]> ridge(List<Gaussian> components, ThreadDensity density) {
        Optional<double[]> ridge = Optional.empty();
        for (Gaussian component : components) {
            ridge = Ridge.find(component, density, Streams.of(seed, -4));
            if (ridge.isEmpty()) {
                break;
            }
        }
        return ridge;
    }

    /** Text that {@link #parse} reads. It names only the settings of the method that differ from its defaults. */
    @Override
    public String toString() {
        return ApproximationText.print(this);
    }

    abstract Found find(Target target, LongAdder calls);

    /** @param search counted from 0 */
    Init init(int search) {
        return inits.get(search % inits.size());
    }

    static void requireRoomForMatrices(int count, Target target, String method) {
        double megabytes = (double) count * target.dimension() * target.dimension() * Double.BYTES / (1 << 20);
        if (megabytes > Runtime.getRuntime().maxMemory() >> 20
                || (long) target.dimension() * target.dimension() > Integer.MAX_VALUE) {
            throw new KemiriException(method + " needs " + Math.round(megabytes) + " MB for the " + target.dimension()
                    + " parameters of " + target.name()
                    + ", which is more than it may use. Pathfinder and mean-field ADVI keep no matrix");
        }
    }

    @SuppressWarnings("unchecked")
    A change(Consumer<A> edit) {
        try {
            A copy = (A) clone();
            edit.accept(copy);
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
