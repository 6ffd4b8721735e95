package org.kemiri.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.LogDensity;
import org.kemiri.Target;

/** When warm-up chooses quarter turns. That they keep the target is for the invariance test. */
class QuarterTurnsTest {
    private static final int ITERATIONS = 500;
    private static final Target NORMAL = Targets.chain(6, 0.8, 2);

    /** The logarithms of gamma variates with shape 12, which are a little skewed. */
    private static final Target SKEWED = Target.of(4, () -> (q, gradient) -> {
        double logDensity = 0;
        for (int i = 0; i < q.length; i++) {
            logDensity += 12 * q[i] - Math.exp(q[i]);
            gradient[i] = 12 - Math.exp(q[i]);
        }
        return logDensity;
    });

    /** The share of ten chains' iterations that are a turn and nothing else, their mean steps, and the acceptance of all. */
    private record Habits(double turns, double steps, double acceptance) {}

    private static Habits habits(Target target, String sampler) {
        double turns = 0, steps = 0, acceptance = 0;
        for (long seed : LongStream.range(0, 10).toArray()) {
            Chain chain = Chain.start(target, Sampler.parse(sampler), Init.random(), Warmup.of(400), seed);
            chain.warmUp();
            for (int i = 0; i < ITERATIONS; i++) {
                long before = chain.gradients();
                chain.step();
                // A NUTS tree has no depth if its first step fails, but its step does not divide a right angle.
                double stepsInTurn = Math.PI / 2 / chain.latest().stepSize();
                if (chain.latest().treeDepth() == 0 && Math.abs(stepsInTurn - Math.rint(stepsInTurn)) < 1e-9) {
                    turns++;
                    steps += chain.gradients() - before;
                }
                acceptance += chain.latest().acceptStat();
            }
        }
        return new Habits(turns / (10 * ITERATIONS), steps / turns, acceptance / (10 * ITERATIONS));
    }

    @Test
    void aNormalTakesOneStepAndLeavesOrbitsThatReachATailToNuts() {
        Habits habits = habits(NORMAL, "nuts");
        assertThat(habits.turns).isCloseTo(0.98 * shareOfOrbitsWithin(3, NORMAL.dimension()), within(0.03));
        assertThat(habits.steps).isLessThan(1.2);
    }

    /** Of a standard normal's orbits, by tracing each. */
    private static double shareOfOrbitsWithin(double radius, int dimension) {
        var rng = new SplittableRandom(1);
        int orbits = 10_000, inside = 0;
        for (int orbit = 0; orbit < orbits; orbit++) {
            double[] squaredRadii = new double[32];
            for (int i = 0; i < dimension; i++) {
                double position = rng.nextGaussian(), velocity = rng.nextGaussian();
                for (int k = 0; k < squaredRadii.length; k++) {
                    double angle = Math.PI * k / squaredRadii.length;
                    squaredRadii[k] += Math.pow(position * Math.cos(angle) + velocity * Math.sin(angle), 2);
                }
            }
            inside += Arrays.stream(squaredRadii).allMatch(square -> square < radius * radius) ? 1 : 0;
        }
        return (double) inside / orbits;
    }

    @Test
    void skewIsMetWithMoreStepsUntilTheAcceptanceRateIsReached() {
        Habits usual = habits(SKEWED, "nuts:accept=0.94");
        Habits careful = habits(SKEWED, "nuts:accept=0.995");
        assertThat(usual.acceptance).isBetween(0.92, 0.96);
        assertThat(careful.acceptance).isGreaterThan(0.99);
        assertThat(usual.steps).isBetween(1.2, careful.steps);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nuts:quarter-turns=off", "nuts:metric=diagonal", "nuts:metric=unit", "stan"})
    void someSettingsRuleThemOut(String sampler) {
        assertThat(habits(Targets.standardNormal(3), sampler).turns).isZero();
    }

    @Test
    void theDepthLimitBoundsThem() {
        assertThat(habits(SKEWED, "nuts:depth=1")).matches(habits -> habits.turns == 0 || habits.steps == 1);
    }

    /** The leapfrog is unstable past 2. A step size left from the given metric would be off by the root of its error. */
    @ParameterizedTest
    @ValueSource(doubles = {1e-4, 0.01, 100})
    void theStepSizeSuitsTheMetricThatReplacesAGivenOne(double variance) {
        Nuts nuts = Nuts.defaults()
                .withInverseMetric(new InverseMetric.Diagonal(new double[] {variance, variance, variance}));
        for (Warmup warmup : List.of(Warmup.automatic(), Warmup.of(200))) {
            for (long seed = 0; seed < 10; seed++) {
                Chain chain = Chain.start(Targets.standardNormal(3), nuts, Init.random(), warmup, seed);
                chain.warmUp();
                assertThat(chain.tuning().orElseThrow().stepSize()).isBetween(0.4, 1.6);
            }
        }
    }

    /** Warm-up sees a plain normal. About 8000 visits are counted, so chance moves their ratio by about 2%. */
    @Test
    void aTailThatWarmupMissedIsVisitedAsOftenAsByNuts() {
        assertThat(visitsToAHiddenTail("nuts")).isGreaterThan(0.8 * visitsToAHiddenTail("nuts:quarter-turns=off"));
    }

    private static double visitsToAHiddenTail(String sampler) {
        double[] wideShare = {0};
        Target mixture = Target.of(1, () -> (q, gradient) -> {
            double narrow = Math.exp(-0.5 * q[0] * q[0]);
            double wide = wideShare[0] / 5 * Math.exp(-0.5 * q[0] * q[0] / 25);
            gradient[0] = -q[0] * (narrow + wide / 25) / (narrow + wide);
            return Math.log(narrow + wide);
        });
        int visits = 0;
        for (long seed = 0; seed < 50; seed++) {
            wideShare[0] = 0;
            Chain chain = Chain.start(mixture, Sampler.parse(sampler), Init.random(), Warmup.automatic(), seed);
            chain.warmUp();
            wideShare[0] = 0.1;
            chain.moveTo(chain.position().clone());
            for (int i = 0; i < 20_000; i++) {
                boolean wasNear = Math.abs(chain.position()[0]) < 6;
                chain.step();
                visits += wasNear && Math.abs(chain.position()[0]) >= 6 ? 1 : 0;
            }
        }
        return visits;
    }

    /** Warm-up may see only the mouth, which looks nearly normal, so one chain of the ten may take some. */
    @Test
    void aFunnelIsLeftToNutsUntilItIsRescaled() {
        assertThat(habits(Targets.funnel(5), "nuts:rescale=off").turns).isLessThan(0.1);
        assertThat(habits(Targets.funnel(5), "nuts").turns).isGreaterThan(0.5);
    }

    /** Neither shows in the gradient, so the metric fits perfectly. */
    @ParameterizedTest
    @ValueSource(doubles = {1.5, Double.POSITIVE_INFINITY})
    void aJumpOrWallIsLeftToNuts(double drop) {
        Target cut = Target.of(3, () -> {
            LogDensity normal = Targets.standardNormal(3).newDensity();
            return (q, gradient) -> normal.evaluate(q, gradient) - (q[0] < -0.3 ? drop : 0);
        });
        assertThat(habits(cut, "nuts:accept=0.94").turns).isZero();
    }
}
