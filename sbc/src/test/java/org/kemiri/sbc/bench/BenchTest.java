package org.kemiri.sbc.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.sampler.Kernel;
import org.kemiri.sampler.Nuts;
import org.kemiri.sampler.Sampler;
import org.kemiri.sampler.Sampling;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sbc.Verdict;
import org.kemiri.sbc.bench.BenchReport.Outcome;
import org.kemiri.sbc.bench.TextbookNuts.Fault;

class BenchTest {
    private static final List<BenchModel> ILL_CONDITIONED = BenchModel.builtIn().subList(1, 2);
    private static final Bench QUICK = Bench.defaults()
            .withModels(ILL_CONDITIONED)
            .withSeeds(4)
            .withInvarianceDraws(0)
            .withSimulations(0);

    @Test
    void learningCorrelationsIsBetterPerGradient() {
        BenchReport report =
                QUICK.withSampling(Sampling.defaults().withChains(1)).compare(Nuts.stan(), Nuts.defaults());
        assertThat(report.perGradient().lower()).isGreaterThan(3);
        assertThat(report.biases()).isEmpty();
        assertThat(report.toString())
                .contains("of nuts over those of stan", "ill-conditioned", "Invariance: not tested");
    }

    @Test
    void aSamplerEqualsItselfPerGradient() {
        assertThat(QUICK.withSeeds(2).compare(Nuts.defaults(), Nuts.defaults()).perGradient())
                .isEqualTo(new Ratio(1, 1, 1));
    }

    @ParameterizedTest
    @CsvSource({
        "500, 0.5, 0, BETTER, 2.00 times",
        "1000, 0.5, 0, BETTER, 1.00 times",
        "2000, 1, 0, WORSE, 0.50 times",
        "1000, 1.01, 0, UNDECIDED, no clear difference",
        "500, 2, 0, UNDECIDED, gains by one measure",
        "500, 0.5, 30, UNDECIDED, diverges more on ill-conditioned"
    })
    void weighsGradientsSecondsAndDivergences(
            long gradients, double seconds, long divergences, Outcome outcome, String reason) {
        BenchReport report =
                QUICK.compare(scripted(1000, 1, 0), scripted(gradients, seconds, divergences), Nuts.defaults());
        assertThat(report.outcome()).isEqualTo(outcome);
        assertThat(report.reason()).contains(reason);
    }

    @Test
    void healthyFitsThatMissKnownMomentsAreBiased() {
        Sampler tooWarm = setup -> Nuts.defaults()
                .newKernel(new Kernel.Setup(
                        (q, gradient) -> {
                            double logDensity = setup.density().evaluate(q, gradient);
                            Vectors.scale(gradient, 0.8);
                            return 0.8 * logDensity;
                        },
                        setup.position(),
                        0.8 * setup.logDensity(),
                        Arrays.stream(setup.gradient())
                                .map(slope -> 0.8 * slope)
                                .toArray(),
                        setup.rng(),
                        setup.warmup(),
                        false,
                        setup.gradientCost()));
        BenchReport report = QUICK.compare(Nuts.defaults(), tooWarm);
        assertThat(report.outcome()).isEqualTo(Outcome.BIASED);
        assertThat(report.reason()).contains("on ill-conditioned, the sd of z[");
    }

    @Test
    @Tag("slow")
    void invarianceFindsAFaultThatAThousandSimulationsMiss() {
        BenchReport report = QUICK.withSeeds(2)
                .withInvarianceDraws(20_000)
                .withSimulations(1000)
                .compare(new TextbookNuts(Fault.NONE), new TextbookNuts(Fault.WRONG_SUBTREE_ENDS));
        assertThat(report.calibrations().get(0).report().verdict()).isEqualTo(Verdict.CALIBRATED);
        assertThat(report.outcome()).isEqualTo(Outcome.BIASED);
    }

    @Test
    void refusesASideThatRanOtherModels() {
        assertThatThrownBy(() ->
                        QUICK.compare(new Contender("old", seed -> List.of()), scripted(1, 1, 0), Nuts.defaults()))
                .hasMessage("old ran the models [], but the bench has [ill-conditioned]");
    }

    private static Contender scripted(long gradients, double seconds, long divergences) {
        return new Contender(
                "scripted",
                seed -> List.of(new Trial("ill-conditioned", seed, gradients, seconds, 1000, divergences, List.of())));
    }
}
