package org.kemiri.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.distribution.HypergeometricDistribution;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.Target;
import org.kemiri.sampler.Pitfall.Outcome;
import org.kemiri.sampler.internal.Vectors;

/** The default sampler's short cuts must not make it wrong without a warning, or leave a chain far out. */
class DefaultSafetyTest {
    static List<Pitfall> hiddenMass() {
        return List.of(
                Pitfall.rareWideComponent(2, 1),
                Pitfall.rareWideComponent(5, 1),
                Pitfall.rareWideComponent(5, 10),
                Pitfall.rareWideComponent(20, 1),
                Pitfall.minorMode(2, 1),
                Pitfall.minorMode(5, 1),
                Pitfall.minorMode(20, 1));
    }

    static List<Pitfall> naturalUnits() {
        return List.of(Pitfall.naturalUnits());
    }

    static List<Pitfall> steepWalls() {
        return List.of(Pitfall.logGammas(5, 0.9999, 1), Pitfall.logGammas(5, 0, 0.01), Pitfall.logGammas(20, 0.9, 0.1));
    }

    /** By Fisher's exact test, a sampler that is as safe fails one case in 1000. */
    @Tag("slow")
    @ParameterizedTest
    @MethodSource({"hiddenMass", "naturalUnits"})
    void itFailsNoMoreOftenThanStansSampler(Pitfall pitfall) {
        int seeds = 100;
        var ours = pitfall.outcomes(Nuts.defaults(), seeds);
        var stans = pitfall.outcomes(Nuts.stan(), seeds);
        System.out.println(pitfall + ": default " + ours + ", stan " + stans);
        var asSafe = new HypergeometricDistribution(2 * seeds, failures(ours) + failures(stans), seeds);
        assertThat(asSafe.upperCumulativeProbability(failures(ours))).isGreaterThan(0.001);
    }

    /** Stan's sampler misses in up to 4% of fits. At that rate, over 5 of 30 miss in one case in 1000. */
    @ParameterizedTest
    @MethodSource("hiddenMass")
    void massAcrossTheAxesIsFoundOrFlagged(Pitfall pitfall) {
        assertThat(failures(pitfall.outcomes(Nuts.defaults(), 30))).isLessThanOrEqualTo(5);
    }

    /** The broken twin: paths of one step, which seldom climb the barrier and never follow a tail. */
    @Test
    void shortPathsMissItWithoutAWarning() {
        assertThat(Pitfall.rareWideComponent(2, 1).outcomes(Hmc.ofSteps(1), 30).get(Outcome.WRONG))
                .isGreaterThan(5);
    }

    /**
     * Warm-up sees a standard normal, and then one coordinate of twenty becomes ten times as wide. A path that stopped at
     * the others' U-turn would move it by about 2.
     */
    @Test
    void aPathThatFindsAWideDirectionFollowsIt() {
        double[] width = {1};
        Target widening = Target.of(20, () -> (q, gradient) -> {
            Arrays.setAll(gradient, i -> i == 0 ? -q[i] / (width[0] * width[0]) : -q[i]);
            return 0.5 * Vectors.dot(q, gradient);
        });
        double squares = 0;
        for (long seed = 0; seed < 20; seed++) {
            width[0] = 1;
            Chain chain = Chain.start(
                    widening, Nuts.defaults().withQuarterTurns(false), Init.random(), Warmup.automatic(), seed);
            chain.warmUp();
            width[0] = 10;
            chain.moveTo(chain.position().clone());
            for (int i = 0; i < 1000; i++) {
                double before = chain.position()[0];
                chain.step();
                squares += Math.pow(chain.position()[0] - before, 2);
            }
        }

        assertThat(Math.sqrt(squares / 20_000)).isGreaterThan(6);
    }

    @ParameterizedTest
    @MethodSource({"naturalUnits", "steepWalls"})
    void everyChainArrivesFromAstronomicallyFarOut(Pitfall pitfall) {
        for (String sampler : List.of("nuts", "nuts:metric=low-rank")) {
            assertThat(failures(pitfall.outcomes(Sampler.parse(sampler), 3)))
                    .as(sampler)
                    .isZero();
        }
    }

    /** The density of a centred hierarchy rises without limit as its scale shrinks. Here that scale is about 1. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void theApproachStaysOutOfAFunnel(long seed) {
        int groups = 3000;
        Target hierarchy = Target.of(groups + 2, () -> (q, gradient) -> {
            double precision = Math.exp(-2 * q[1]);
            double logDensity = -groups * q[1];
            gradient[0] = 0;
            gradient[1] = -groups;
            for (int j = 2; j < q.length; j++) {
                double deviation = q[j] - q[0], residual = 20 + (j % 2 == 0 ? 1.5 : -1.5) - q[j];
                logDensity -= 0.5 * (deviation * deviation * precision + residual * residual);
                gradient[j] = residual - deviation * precision;
                gradient[0] += deviation * precision;
                gradient[1] += deviation * deviation * precision;
            }
            return logDensity;
        });
        Chain chain = Chain.start(hierarchy, Nuts.defaults(), Init.random(), Warmup.automatic(), seed);
        chain.step();
        assertThat(chain.position()[1]).isGreaterThan(-2);
    }

    private static int failures(Map<Outcome, Integer> outcomes) {
        return outcomes.get(Outcome.WRONG) + outcomes.get(Outcome.FROZEN);
    }
}
