package org.kemiri.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.kemiri.Target;

/** Hard shapes with no hierarchy, written by hand. */
class SafetyNetTest {
    private static final Nuts UNSHAPED = Nuts.defaults().withRescaling(false);

    private static final Target BANANA = Target.of(2, () -> (q, gradient) -> {
        double across = (q[1] - q[0] * q[0]) / 0.2;
        gradient[0] = (2 * across / 0.2 - 1) * q[0];
        gradient[1] = -across / 0.2;
        return -0.5 * (q[0] * q[0] + across * across);
    });

    private static final Target CAUCHY = Target.of(1, () -> (q, gradient) -> {
        gradient[0] = -2 * q[0] / (1 + q[0] * q[0]);
        return -Math.log1p(q[0] * q[0]);
    });

    private static Sampling sampling(Sampler sampler) {
        return Sampling.defaults().withSampler(sampler).withThreads(1);
    }

    /** The share of draws below a known quantile is within 4.5 standard errors but once in 150,000 fits. */
    private static void assertQuantile(Fit fit, double share, double quantile) {
        double[][] chains = fit.vec("q").at(0).byChain();
        double error = Math.sqrt(share * (1 - share) / Convergence.essBelow(quantile, chains));
        assertThat(fit.probability(draw -> draw.get("q").toDoubles()[0] < quantile))
                .isCloseTo(share, within(4.5 * error));
        assertThat(fit.summary().isReliable()).isTrue();
    }

    @Test
    void aCurvedRidgeIsStraightened() {
        Fit fit = sampling(Nuts.defaults()).run(BANANA);
        assertQuantile(fit, 0.99, 2.326348);
        assertThat(fit.summary().toString()).contains("Straightened a ridge in q.");
        assertThat(fit.essPerGradient())
                .isGreaterThan(10 * sampling(UNSHAPED).withThin(1).run(BANANA).essPerGradient());
    }

    @Test
    void heavyTailsAreWarped() {
        Fit fit = sampling(Nuts.defaults()).run(CAUCHY);
        assertQuantile(fit, 0.01, -31.82052);
        assertThat(fit.summary().measures()).contains("Warped the tails of q.");
    }

    @Test
    void aFunnelWrittenByHandIsRescaled() {
        Fit fit = sampling(Nuts.defaults()).run(Targets.funnel(10));
        assertQuantile(fit, 0.01, -6.979044);
        assertThat(fit.summary().measures()).contains("Rescaled q by q[1].");
        assertThat(sampling(Nuts.stan()).run(Targets.funnel(10)).summary().isReliable())
                .isFalse();
    }

    @Test
    void aSlowChainThinsItselfUnlessTheThinningOrWarmUpIsGiven() {
        Sampling slow = sampling(UNSHAPED).withChains(2);
        Fit thinned = slow.run(BANANA), given = slow.withThin(1).run(BANANA);
        assertThat(thinned.summary().measures()).containsExactly("Thinned the chains that mixed slowly.");
        assertThat(squaredJumps(thinned)).isGreaterThan(2 * squaredJumps(given));
        assertThat(given.summary().measures()).isEmpty();
        assertThat(slow.withWarmup(200).run(BANANA).summary().measures()).isEmpty();
        assertThat(thinned.divergences()).isZero();
    }

    /** Unlike an effective sample size, this is well estimated in a chain that mixes slowly. */
    private static double squaredJumps(Fit fit) {
        return Arrays.stream(fit.real("q[1]").byChain())
                .flatMapToDouble(chain ->
                        IntStream.range(1, chain.length).mapToDouble(i -> Math.pow(chain[i] - chain[i - 1], 2)))
                .sum();
    }

    @Test
    void everyGradientIsInSomeRow() {
        double[] counted = {0};
        Fit fit = sampling(Nuts.defaults())
                .withSaveWarmup(true)
                .withListener(id -> new ChainListener() {
                    @Override
                    public void onDraw(boolean warmup, double[] statistics, double[] row, double[] position) {
                        counted[0] += statistics[Statistic.GRADIENTS.ordinal()];
                    }
                })
                .run(Targets.funnel(4));
        assertThat(counted[0]).isEqualTo((double) fit.gradients());
    }

    private static Target twoModes(double weight) {
        return Target.of(1, () -> (q, gradient) -> {
            double left = Math.log(weight) - 200 * (q[0] + 1) * (q[0] + 1),
                    right = Math.log(1 - weight) - 200 * (q[0] - 1) * (q[0] - 1);
            gradient[0] = -400 * (q[0] + (left > right ? 1 : -1));
            return Math.max(left, right);
        });
    }

    @Test
    void aModeThatNoChainVisitsIsNamedAndSurvivesSaving() throws IOException {
        Sampling held = sampling(Nuts.defaults()
                        .withQuarterTurns(false)
                        .withInverseMetric(new InverseMetric.Diagonal(new double[] {0.0025})))
                .withInit(Init.at(1));
        Fit fit = held.run(twoModes(0.3));
        assertThat(fit.summary().problems()).singleElement().satisfies(problem -> {
            assertThat(problem.serious()).isTrue();
            assertThat(problem.description()).contains("q[1] = -1", "30%");
        });
        assertThat(held.run(twoModes(0.001)).summary().problems()).isEmpty();
        var saved = new ByteArrayOutputStream();
        fit.save(saved);
        assertThat(FitFile.read(new ByteArrayInputStream(saved.toByteArray()), "", null)
                        .summary()
                        .problems())
                .isEqualTo(fit.summary().problems());
    }

    @Test
    void aWallIsToldFromAFunnel() {
        Target walled = Target.of(1, () -> (q, gradient) -> {
            gradient[0] = -q[0];
            return q[0] > -1 ? -q[0] * q[0] / 2 : Double.NaN;
        });
        Summary summary = sampling(Nuts.defaults()).run(walled).summary();
        assertThat(summary.problems().get(0).kind()).isEqualTo(Problem.Kind.WALL);
        assertThat(summary.toString()).doesNotContain("acceptance rate");
        assertThat(sampling(Nuts.stan()).run(Targets.funnel(3)).summary().problems())
                .extracting(Problem::kind)
                .contains(Problem.Kind.DIVERGENCES)
                .doesNotContain(Problem.Kind.WALL);
    }
}
