package org.kemiri.sbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kemiri.sbc.ModelAssertions.assertCalibrated;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.kemiri.DataException;
import org.kemiri.Values;
import org.kemiri.sampler.Kernel;
import org.kemiri.sampler.Nuts;
import org.kemiri.sampler.Sampler;

/** Whole runs on a Java model. Each run of a right model fails for 1 seed in 100. */
class SbcTest {
    private static final Line LINE = new Line();
    private static final Sbc SBC = Sbc.of(LINE, LINE.design()).withSimulations(300);

    /** NUTS on the density squared, as if every term were counted twice. */
    static final Sampler OVERCONFIDENT = setup -> Nuts.defaults()
            .newKernel(new Kernel.Setup(
                    (position, gradient) -> {
                        double logDensity = setup.density().evaluate(position, gradient);
                        for (int i = 0; i < gradient.length; i++) gradient[i] *= 2;
                        return 2 * logDensity;
                    },
                    setup.position(),
                    2 * setup.logDensity(),
                    Arrays.stream(setup.gradient()).map(slope -> 2 * slope).toArray(),
                    setup.rng(),
                    setup.warmup(),
                    false,
                    setup.gradientCost()));

    @Test
    void aRightModelIsCalibratedAgainstAnIndependentGenerator() {
        SbcReport report =
                assertCalibrated(SBC.withGenerator(rng -> LINE.design().withAll(LINE.generate(rng)))
                        .withQuantity("miss", d -> Math.abs(d.get(LINE.y)[0] - d.get(LINE.mu)[0])));
        assertThat(report.info().quantities())
                .containsExactly(
                        "alpha",
                        "beta",
                        "sigma",
                        "log_likelihood",
                        "prior_distance(alpha)",
                        "prior_distance(beta)",
                        "prior_distance(sigma)",
                        "miss");
        assertThat(report.info().simulated()).containsExactly("y");
    }

    @Test
    void aSamplerWithNoNameIsKnownByWhatItDraws() {
        RunInfo first = SBC.withSampler(setup -> Nuts.defaults().newKernel(setup))
                .prepare()
                .info();
        RunInfo again = SBC.withSampler(setup -> Nuts.defaults().newKernel(setup))
                .prepare()
                .info();
        assertThat(again).isEqualTo(first);
        assertThat(SBC.withSampler(OVERCONFIDENT).prepare().info().hashes()).isNotEqualTo(first.hashes());
    }

    @Test
    void aMistypedPriorIsCaught() {
        SbcReport report = SBC.withGenerator(rng -> LINE.generate(rng, 3, 1)).run();
        assertThat(report.quantity("sigma").shape()).isEqualTo(Shape.UNDERESTIMATES);
        assertThat(report.cause()).isEqualTo(Cause.MISMATCH);
    }

    @Test
    void aWrongLikelihoodIsCaught() {
        assertThat(SBC.withGenerator(rng -> LINE.generate(rng, 1, 1.2))
                        .run()
                        .quantity("sigma")
                        .shape())
                .isEqualTo(Shape.OVERESTIMATES);
    }

    @Test
    void aModelThatSimulatesItselfExposesOnlyTheSampler() {
        assertThat(assertCalibrated(SBC).toString()).contains("cannot see a mistyped prior");
        SbcReport broken = SBC.withSampler(OVERCONFIDENT).run();
        assertThat(broken.quantity("alpha").shape()).isEqualTo(Shape.TOO_NARROW);
        assertThat(broken.cause()).isEqualTo(Cause.SAMPLER);
    }

    @Test
    void aBackendThatReturnsThePriorFailsOnTheLogLikelihoodAlone() {
        SbcReport report = SBC.withBackend(
                        (data, rng) -> Stream.generate(() -> LINE.generate(rng)).iterator())
                .run();
        assertThat(report.flagged()).extracting(QuantityReport::name).containsExactly("log_likelihood");
    }

    @Test
    void posteriorSbcCountsThePriorOnceAndStaysNearTheRealData() {
        Sbc posterior = Sbc.of(LINE, LINE.observed()).conditionalOnData().withSimulations(300);
        SbcReport report = assertCalibrated(posterior);
        assertThat(report.quantity("beta").meanTruth()).isBetween(-0.6, -0.4);
        assertThat(posterior.withSimulations(20).run().sample())
                .isEqualTo(report.sample().subList(0, 20));
        assertThatThrownBy(SBC.conditionalOnData()::run)
                .isInstanceOf(DataException.class)
                .hasMessageContaining("y");
    }

    @Test
    void storedDataSetsAreEachUsedOnce() {
        var rng = new SplittableRandom(1);
        List<Values> datasets =
                Stream.generate(() -> LINE.generate(rng)).limit(40).toList();
        Sbc sbc = Sbc.of(LINE, LINE.design()).withDatasets(datasets);
        assertThat(sbc.run().sample().get(39).quantities().get(0).truth())
                .isEqualTo(datasets.get(39).get(LINE.alpha));
        long negative =
                datasets.stream().filter(data -> data.get(LINE.y)[0] < 0).count();
        assertThat(sbc.rejectingIf(data -> data.get(LINE.y)[0] >= 0).run().simulations())
                .isEqualTo(negative);
        assertThatThrownBy(sbc.withSimulations(41)::run).hasMessageContaining("give only 40");
    }

    @Test
    void aReplaysFullFitContainsTheRankedDraws() {
        Replay replay = SBC.withThin(2).replay(7);
        double[] firstChain = replay.fit().orElseThrow().real("beta").byChain()[0];
        assertThat(replay.ranked()).hasSize(99);
        assertThat(replay.ranked().get(98).get(LINE.beta)).isEqualTo(firstChain[197]);
        assertThat(replay.simulation().quantities().get(1).truth())
                .isEqualTo(replay.truth().get(LINE.beta));
    }

    @Test
    void anExcludedParameterTakesWhatDependsOnItOutOfTheRun() {
        Sbc sbc = SBC.withGenerator(rng -> LINE.generate(rng).without("sigma")).withSimulations(5);
        assertThatThrownBy(sbc::run).hasMessageContaining("--exclude sigma");
        SbcReport report = sbc.excluding("sigma", "mu[2]").including("mu").run();
        assertThat(report.info().quantities())
                .startsWith("alpha", "beta", "mu[1]", "mu[3]")
                .endsWith("mu[10]", "prior_distance(alpha)", "prior_distance(beta)");
        assertThat(report.toString()).contains("log_likelihood is not ranked");
    }

    @Test
    void truthsOutsideTheSupportAreStillRanked() {
        SbcReport report = SBC.withGenerator(rng -> LINE.generate(rng).with(LINE.sigma, -1.0))
                .withSimulations(20)
                .run();
        assertThat(report.quantity("sigma").histogram().get(0)).isEqualTo(20);
    }

    @Test
    void aRunWithNothingToSimulateIsRefused() {
        Sbc echo = Sbc.of(LINE, LINE.observed())
                .withGenerator((design, rng) -> LINE.generate(rng).withAll(design));
        assertThatThrownBy(echo::run).hasMessageContaining("nothing to simulate");
    }
}
