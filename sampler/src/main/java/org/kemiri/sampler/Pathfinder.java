package org.kemiri.sampler;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.kemiri.Target;
import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.internal.Streams;
import org.kemiri.sampler.internal.approximate.BestOnPath;
import org.kemiri.sampler.internal.approximate.Gaussian;
import org.kemiri.sampler.internal.approximate.ThreadDensity;
import org.kemiri.sampler.internal.approximate.Workers;
import org.kemiri.sampler.internal.optimize.Iterate;

/**
 * Pathfinder (Zhang, Carpenter, Gelman and Vehtari 2022). L-BFGS climbs from several starts, and each path gives the best
 * of the normal approximations along it. The draws are resampled from their mixture. The posterior needs no mode.
 */
public final class Pathfinder extends Approximation<Pathfinder> {
    int paths = 4;
    int elboDraws = 25;
    Lbfgs optimiser = Lbfgs.stan().withHistory(20).withMaxIterations(1000);

    private Pathfinder() {
        super(true);
    }

    /** Four paths of at most 1000 iterations, with a history of 20 steps and 25 draws for each ELBO. */
    public static Pathfinder defaults() {
        return new Pathfinder();
    }

    /** More paths find more modes, and cover more of a posterior that is not normal. */
    public Pathfinder withPaths(int paths) {
        return change(copy -> copy.paths = Require.atLeast(1, paths, "the number of paths"));
    }

    /** The draws by which each approximation on a path is judged. */
    public Pathfinder withElboDraws(int elboDraws) {
        return change(copy -> copy.elboDraws = Require.atLeast(1, elboDraws, "the number of draws for the ELBO"));
    }

    /** How each path climbs, and when it stops. Its history is the rank of the correlations that a path can learn. */
    public Pathfinder withOptimiser(Lbfgs optimiser) {
        return change(copy -> copy.optimiser = optimiser);
    }

    @Override
    Found find(Target target, LongAdder calls) {
        List<Optional<Gaussian>> ends = Workers.map(paths, threads, path -> {
            ThreadDensity density = new ThreadDensity(target, calls);
            RandomGenerator rng = Streams.of(seed, path);
            return follow(density, init(path).find(target, density, 1, rng), rng);
        });
        List<Integer> numbers = IntStream.rangeClosed(1, paths)
                .filter(path -> ends.get(path - 1).isPresent())
                .boxed()
                .toList();
        if (numbers.isEmpty()) {
            throw foundNothing(target);
        }
        return new Found(ends.stream().flatMap(Optional::stream).toList(), numbers, List.of());
    }

    /** One path, on the caller's thread. */
    Optional<Gaussian> follow(ThreadDensity density, Iterate start, RandomGenerator rng) {
        BestOnPath path = new BestOnPath(density, elboDraws, rng);
        optimiser.trace(density, start, path);
        return path.best();
    }

    static ApproximationException foundNothing(Target target) {
        return new ApproximationException(
                "the density of " + target.name()
                        + " is zero or undefined at every draw of every approximation that was tried. Check that each parameter's bounds match its support");
    }
}
