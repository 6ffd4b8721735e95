package org.kemiri.sbc.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.kemiri.LogDensity;
import org.kemiri.Target;
import org.kemiri.sampler.Chain;
import org.kemiri.sampler.Init;
import org.kemiri.sampler.Sampler;
import org.kemiri.sampler.Warmup;
import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.internal.Streams;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.util.internal.Decimals;

/**
 * Whether a sampler's transitions leave their target as it is. Exact draws stay exact under a right kernel, however
 * badly it is tuned, and they stay independent, so the moments have exact standard errors. The kernel is tuned on a
 * decoy, which gives it a large step and a wrong, correlated metric: faults show most where energy errors are large.
 * One decoy is normal and one is not, since warm-up may choose different transitions for each. A {@link LongChain} completes the test.
 *
 * @param draws the exact draws taken from each target
 */
public record Invariance(int draws, List<Score> scores) {
    private static final double FALSE_ALARM_RATE = 0.001;
    private static final int TRANSITIONS = 3;
    private static final int COORDINATES_TESTED = 3;
    private static final double DEGREES_OF_FREEDOM = 2;

    /** A statistic's distance from its known value, in standard errors. */
    public record Score(String target, String statistic, double standardErrors) {}

    public Invariance {
        scores = List.copyOf(scores);
    }

    /** Runs the test on six targets. A right sampler fails it for one seed in a thousand. */
    public static Invariance test(Sampler sampler, int draws, long seed) {
        Require.atLeast(1000, draws, "the number of draws for the invariance test");
        List<KnownTarget> targets = List.of(
                KnownTargets.normal("correlated pair", 2, 0.8, 1),
                KnownTargets.normal("normal", 10, 0.3, 1.05),
                KnownTargets.funnel(),
                KnownTargets.banana(),
                KnownTargets.heavyTails(),
                KnownTargets.wall());
        List<Score> scores = new ArrayList<>();
        for (int i = 0; i < targets.size(); i++) {
            KnownTarget target = targets.get(i);
            KnownTarget normal = KnownTargets.normal("decoy", target.dimension(), 0.7, 1);
            scores.addAll(test(sampler, normal, target, draws, Streams.derive(seed, i)));
            scores.addAll(test(sampler, heavyTailed(normal), target, draws, Streams.derive(seed, -1 - i)));
        }
        for (int dimension : new int[] {1, 3}) {
            KnownTarget normal = KnownTargets.normal("a normal in " + dimension, dimension, 0, 1);
            scores.addAll(LongChain.scores(sampler, normal, draws, Streams.derive(seed, targets.size() + dimension)));
        }
        return new Invariance(draws, scores);
    }

    /** The score furthest from 0. */
    public Score worst() {
        return Collections.max(scores, Comparator.comparingDouble(score -> Math.abs(score.standardErrors)));
    }

    /** The most standard errors that any score may be off. */
    public double limit() {
        return Math.sqrt(2) * InverseErfc.value(FALSE_ALARM_RATE / scores.size());
    }

    /** Whether every score is within {@link #limit}. */
    public boolean passed() {
        return Math.abs(worst().standardErrors) <= limit();
    }

    @Override
    public String toString() {
        return (passed() ? "passed" : "failed") + " with " + draws + " draws; worst is " + worst().statistic + " on "
                + worst().target + ", at " + Decimals.fixed(worst().standardErrors, 1) + " standard errors (limit "
                + Decimals.fixed(limit(), 1) + ")";
    }

    /** The Student-t with the scale matrix of a normal. */
    private static LogDensity heavyTailed(KnownTarget normal) {
        double power = (DEGREES_OF_FREEDOM + normal.dimension()) / 2;
        return (position, gradient) -> {
            double spread = 1 - 2 * normal.evaluate(position, gradient) / DEGREES_OF_FREEDOM;
            Vectors.scale(gradient, 2 * power / DEGREES_OF_FREEDOM / spread);
            return -power * Math.log(spread);
        };
    }

    private static List<Score> test(Sampler sampler, LogDensity decoy, KnownTarget target, int draws, long seed) {
        int dimension = target.dimension();
        LogDensity[] density = {decoy};
        Target switching = Target.of(dimension, () -> (position, gradient) -> density[0].evaluate(position, gradient));
        Chain chain = Chain.start(switching, sampler, Init.random(), Warmup.automatic(), seed);
        chain.warmUp();
        density[0] = target;

        RandomGenerator rng = Streams.of(seed, -1);
        double[] z = new double[dimension];
        double[] position = new double[dimension];
        int tested = Math.min(dimension, COORDINATES_TESTED);
        double[] sums = new double[tested];
        double[] squares = new double[tested];
        double products = 0;
        double radii = 0;
        for (int draw = 0; draw < draws; draw++) {
            for (int i = 0; i < dimension; i++) {
                z[i] = rng.nextGaussian();
            }
            target.fromScores(z, position);
            chain.moveTo(position);
            chain.advance(TRANSITIONS);
            target.toScores(chain.position(), z);
            for (int i = 0; i < tested; i++) {
                sums[i] += z[i];
                squares[i] += z[i] * z[i] - 1;
            }
            products += z[0] * z[1];
            radii += Vectors.dot(z, z) - dimension;
        }
        List<Score> scores = new ArrayList<>();
        for (int i = 0; i < tested; i++) {
            scores.add(new Score(target.name(), "the mean of z[" + (i + 1) + "]", sums[i] / Math.sqrt(draws)));
            scores.add(new Score(
                    target.name(), "the variance of z[" + (i + 1) + "]", squares[i] / Math.sqrt(2.0 * draws)));
        }
        scores.add(new Score(target.name(), "the covariance of z[1] and z[2]", products / Math.sqrt(draws)));
        scores.add(new Score(target.name(), "the total variance", radii / Math.sqrt(2.0 * dimension * draws)));
        return scores;
    }
}
