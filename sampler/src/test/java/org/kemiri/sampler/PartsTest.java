package org.kemiri.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.kemiri.Target;
import org.kemiri.sampler.internal.hamiltonian.LowRankMetric;
import org.kemiri.sampler.parts.CoordinateMap;
import org.kemiri.sampler.parts.Integrator;

/** Each part of NUTS can be replaced from outside. Moments are held to 4.5 standard errors: a false alarm in 10,000 runs. */
class PartsTest {
    private static final Target NORMAL = Targets.chain(3, 0, 10);
    private static final Nuts PLAIN = Nuts.defaults().withQuarterTurns(false);

    private static Fit fit(Sampler sampler, Target target) {
        return Sampling.defaults()
                .withSampler(sampler)
                .withChains(2)
                .withThreads(1)
                .run(target);
    }

    private static void assertSd(Fit fit, String name, double sd) {
        Summary.Row row = fit.summary().row(name);
        assertThat(row.sd()).isCloseTo(sd, within(4.5 * row.mcseSd()));
        assertThat(row.mcseSd()).isLessThan(sd / 10);
    }

    @Test
    void aStoppingRuleSetsTheLength() {
        Fit fit = fit(PLAIN.withStoppingRule((earlier, later, time) -> true), NORMAL);
        assertThat(fit.statistic(Statistic.TREE_DEPTH).toArray())
                .containsAnyOf(1)
                .doesNotContain(2);
        assertSd(fit, "q[3]", 100);
    }

    @Test
    void anIntegratorOfTwoStagesAllowsLongerSteps() {
        Integrator twoStage = (flow, size) -> {
            flow.kick(size / 4);
            flow.drift(size / 2);
            flow.kick(size / 2);
            flow.drift(size / 2);
            flow.kick(size / 4);
        };
        Fit fit = fit(PLAIN.withIntegrator(twoStage), NORMAL);
        assertThat(fit.statistic(Statistic.STEP_SIZE).mean())
                .isGreaterThan(
                        1.5 * fit(PLAIN, NORMAL).statistic(Statistic.STEP_SIZE).mean());
        assertSd(fit, "q[3]", 100);
    }

    @Test
    void aMetricIsUsedAsGiven() {
        Fit fit = fit(
                PLAIN.withMetric(MetricKind.UNIT).withOwnMetric(LowRankMetric.ofScales(new double[] {1, 10, 100})),
                NORMAL);
        assertThat(fit.statistic(Statistic.TREE_DEPTH).mean()).isLessThan(3);
        assertThat(fit.chains().get(0).tuning().orElseThrow().inverseMetric().variances())
                .containsExactly(1, 100, 10_000);
    }

    @Test
    void aTunerSetsTheStepSize() {
        Adaptation fixed = Adaptation.of((chain, iterations) -> () -> {
            chain.setStepSize(0.25);
            chain.transition();
            return 0;
        });
        Fit fit = fit(PLAIN.withJitter(0).withAdaptation(fixed), Targets.standardNormal(2));
        assertThat(fit.statistic(Statistic.STEP_SIZE).toArray()).containsOnly(0.25);
        assertSd(fit, "q[1]", 1);
    }

    @Test
    void aMapFreesAFunnelAndLeavesDrawsInTheTargetsTerms() {
        Target funnel = Targets.funnel(2);
        Fit fit = fit(Nuts.stan().withCoordinates(NonCentred::new), funnel);
        assertThat(fit.divergences()).isZero();
        assertThat(fit(Nuts.stan(), funnel).divergences()).isPositive();
        assertSd(fit, "q[1]", 3);
        assertThat(fit.statistic(Statistic.LOG_DENSITY).toArray()[7])
                .isCloseTo(
                        funnel.newDensity()
                                .evaluate(fit.draws().draw(7).get("q").toDoubles(), new double[2]),
                        within(1e-10));
    }

    private static final class NonCentred implements CoordinateMap {
        private double scale;
        private double value;

        @Override
        public double forward(double[] point) {
            scale = Math.exp(point[0] / 2);
            point[1] *= scale;
            value = point[1];
            return point[0] / 2;
        }

        @Override
        public void pullBack(double[] gradient) {
            gradient[0] += (gradient[1] * value + 1) / 2;
            gradient[1] *= scale;
        }

        @Override
        public void inverse(double[] point) {
            point[1] /= Math.exp(point[0] / 2);
        }
    }
}
