package org.kemiri.sampler;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kemiri.Target;
import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.internal.Streams;
import org.kemiri.sampler.internal.approximate.ElboAscent;
import org.kemiri.sampler.internal.approximate.Gaussian;
import org.kemiri.sampler.internal.approximate.ThreadDensity;
import org.kemiri.sampler.internal.optimize.Iterate;
import org.kemiri.util.internal.Plural;

/**
 * Automatic differentiation variational inference (Kucukelbir and others 2017): the normal with the highest evidence
 * lower bound (ELBO), by stochastic gradient ascent. It starts from the end of one path of {@link Pathfinder}, and takes its
 * steps in that approximation's units.
 */
public final class Advi extends Approximation<Advi> {
    private static final double[] STEP_SIZES = {1, 0.3, 0.03};

    /** The ELBO must hold still over this many doublings in a row, since its estimates can agree by chance. */
    private static final int STILL_DOUBLINGS = 2;

    /**
     * The state of the ascent, each time that its iterations have doubled.
     *
     * @param stepSize the one given, or chosen by trials
     * @param change of the ELBO since the time before, for each parameter
     */
    public record Progress(int iteration, double stepSize, double elbo, double change, boolean converged) {}

    final boolean isFullRank;
    int maxIterations = 10_000;
    double tolerance = 0.005;
    int gradientDraws = 1;
    int elboDraws = 100;

    /** NaN if trials are to choose it. */
    double stepSize = Double.NaN;

    private int trialIterations = 50;
    private int firstCheck = 100;
    private Consumer<Progress> listener = progress -> {};

    private Advi(boolean isFullRank) {
        super(false);
        this.isFullRank = isFullRank;
    }

    /** Independent coordinates. It is too narrow wherever the posterior is correlated. */
    public static Advi meanField() {
        return new Advi(false);
    }

    /** Any covariance. Time and memory grow with the square of the number of parameters. */
    public static Advi fullRank() {
        return new Advi(true);
    }

    /** 10,000 unless set. */
    public Advi withMaxIterations(int maxIterations) {
        return change(copy -> copy.maxIterations = Require.atLeast(1, maxIterations, "the number of iterations"));
    }

    /** It has converged when doubling the iterations twice in a row raises the ELBO by less than this for each parameter; 0.005 unless set. */
    public Advi withTolerance(double tolerance) {
        return change(copy -> copy.tolerance = Require.positive(tolerance, "the tolerance"));
    }

    /** The mirrored pairs of draws in each iteration; 1 unless set. */
    public Advi withGradientDraws(int pairs) {
        return change(copy -> copy.gradientDraws = Require.atLeast(1, pairs, "the number of draws for a gradient"));
    }

    /** The draws for each estimate of the ELBO; 100 unless set. */
    public Advi withElboDraws(int elboDraws) {
        return change(copy -> copy.elboDraws = Require.atLeast(1, elboDraws, "the number of draws for the ELBO"));
    }

    /** The first step, in units of the starting approximation. Steps shrink with the root of their number. By default trials choose it. */
    public Advi withStepSize(double stepSize) {
        return change(copy -> copy.stepSize = Require.positive(stepSize, "the step size"));
    }

    /** The iterations for which each step size is tried; 50 unless set. */
    public Advi withTrialIterations(int iterations) {
        return change(copy -> copy.trialIterations = Require.atLeast(1, iterations, "the iterations of a trial"));
    }

    /** The iteration at which the ELBO is first estimated; 100 unless set. */
    public Advi withFirstCheck(int iteration) {
        return change(copy -> copy.firstCheck = Require.atLeast(1, iteration, "the iteration of the first check"));
    }

    /** Tells {@code listener} of each estimate of the ELBO, on the caller's thread. */
    public Advi onProgress(Consumer<Progress> listener) {
        return change(copy -> copy.listener = listener);
    }

    @Override
    Found find(Target target, LongAdder calls) {
        if (isFullRank) {
            requireRoomForMatrices(3, target, "Full-rank ADVI");
        }
        ThreadDensity density = new ThreadDensity(target, calls);
        RandomGenerator rng = Streams.of(seed, 0);
        Iterate start = init(0).find(target, density, 1, rng);
        // A path can run far up a funnel, as in a non-centred hierarchy. So an ascent from its start races it.
        List<Climber> race = Stream.concat(
                        Pathfinder.defaults().follow(density, start, rng).stream(),
                        Stream.of(Gaussian.around(start.position())))
                .map(guess -> new Climber(density, guess))
                .toList();
        for (int done = 0; ; ) {
            int count = Math.min(maxIterations - done, done == 0 ? firstCheck : done);
            race.forEach(climber -> climber.advance(count));
            done += count;
            Climber leader = Collections.max(race, Comparator.comparingDouble(climber -> climber.elbo));
            if (leader.elbo == Double.NEGATIVE_INFINITY) {
                throw new ApproximationException("ADVI reached an approximation at whose draws " + target.name()
                        + " has no finite density or gradient. Check that each parameter's bounds match its support, or give a smaller step size than "
                        + leader.step);
            }
            race = race.stream()
                    .filter(climber -> climber == leader || climber.mayOvertake(leader))
                    .toList();
            boolean converged = leader.still >= STILL_DOUBLINGS && race.size() == 1;
            listener.accept(new Progress(done, leader.step, leader.elbo, leader.gain / target.dimension(), converged));
            if (converged) {
                return new Found(leader.average, List.of());
            } else if (done == maxIterations) {
                return new Found(
                        leader.average,
                        List.of(new Problem(
                                Problem.Kind.NOT_CONVERGED,
                                true,
                                "The ELBO had not settled after " + Plural.count(done, "iteration") + ".",
                                "Allow more iterations, or take more draws for each gradient.",
                                List.of())));
            }
        }
    }

    /** An ascent from one guess. */
    private final class Climber {
        private final ThreadDensity density;
        private final double margin;
        private final double step;
        private final ElboAscent ascent;
        private Gaussian average;
        private double elbo = Double.NEGATIVE_INFINITY;
        private double gain = Double.POSITIVE_INFINITY;
        private double prospect;
        private int still;

        Climber(ThreadDensity density, Gaussian guess) {
            this.density = density;
            average = guess;
            margin = tolerance * guess.mean().length;
            step = Double.isNaN(stepSize) ? chooseStep(guess) : stepSize;
            ascent = ascent(guess, step);
        }

        void advance(int count) {
            average = ascent.advance(count);
            double next = ascent.hasMoved() ? elboOf(average) : Double.NEGATIVE_INFINITY;
            double before = gain;
            gain = next - elbo;
            // Gains that shrink by a steady ratio add up to this. Until they do, two more like the last are allowed
            // for.
            prospect = Double.isFinite(before) && gain < before * 2 / 3 ? gain * gain / (before - gain) : 2 * gain;
            elbo = next;
            // A small fall is the noise of the estimate.
            still = gain < margin && gain > -margin - 1 ? still + 1 : 0;
        }

        boolean mayOvertake(Climber leader) {
            return gain > 0 && elbo + prospect > leader.elbo + margin;
        }

        /** The largest that does about as well as any. A short trial favours small steps, which would then be slow. */
        private double chooseStep(Gaussian guess) {
            double[] elbos = new double[STEP_SIZES.length];
            for (int i = 0; i < elbos.length; i++) {
                ElboAscent trial = ascent(guess, STEP_SIZES[i]);
                trial.advance(trialIterations / 2);
                elbos[i] = elboOf(trial.advance(trialIterations - trialIterations / 2));
            }
            double enough = Arrays.stream(elbos).max().orElseThrow() - margin;
            return STEP_SIZES[
                    IntStream.range(0, elbos.length)
                            .filter(i -> elbos[i] >= enough)
                            .findFirst()
                            .orElseThrow()];
        }

        private ElboAscent ascent(Gaussian guess, double size) {
            return new ElboAscent(density, guess, isFullRank, size, gradientDraws, Streams.of(seed, 1));
        }

        private double elboOf(Gaussian approximation) {
            return ElboAscent.elbo(approximation, density, elboDraws, Streams.derive(seed, 2));
        }
    }
}
