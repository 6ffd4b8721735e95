package org.kemiri.sbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.Dim;
import org.kemiri.Model;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Real;
import org.kemiri.Target;
import org.kemiri.Values;
import org.kemiri.Vec;
import org.kemiri.sampler.Advi;
import org.kemiri.sampler.Approximation;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Laplace;
import org.kemiri.sampler.Nuts;
import org.kemiri.sampler.Sampling;
import org.kemiri.sbc.bench.Bench;
import org.kemiri.sbc.bench.BenchModel;
import org.kemiri.sbc.bench.BenchReport;
import org.kemiri.sbc.bench.PairedTrials;

/** Each verdict of "calibrated" is a false alarm for one seed in a hundred. */
class ApproximationsTest {
    /** With known noise the posterior is normal. The predictor is far from 0, so its correlation is about -0.98. */
    static final class OffCentre extends Model {
        final Dim n = dim("N");
        final Vec x = data("x", n);
        final Real alpha = param("alpha", normal(0, 5));
        final Real beta = param("beta", normal(0, 5));
        final Vec y = observe("y", n, normal(x.times(beta).plus(alpha), 1));
    }

    private static final OffCentre MODEL = new OffCentre();
    private static final Program PROGRAM = MODEL.compile();
    private static final Values DESIGN = Values.empty().with(MODEL.x, 3, 3.5, 4, 4.5, 5, 5.5, 6);

    private static SbcReport calibrate(Approximation<?> method) {
        return Sbc.of(PROGRAM, DESIGN)
                .withApproximation(method)
                .withSimulations(200)
                .withThreads(1)
                .run();
    }

    @ParameterizedTest
    @ValueSource(strings = {"laplace", "pathfinder:proposals=1000", "fullrank"})
    void methodsThatHoldACorrelationAreCalibratedOnANormal(String method) {
        SbcReport report = calibrate(Approximation.parse(method).orElseThrow());
        assertThat(report.verdict()).as("%s", report).isEqualTo(Verdict.CALIBRATED);
    }

    @Test
    void theMeanFieldIsTooNarrow() {
        SbcReport report = calibrate(Advi.meanField());
        assertThat(report.verdict()).isEqualTo(Verdict.MISCALIBRATED);
        assertThat(report.quantity("beta").shape()).isEqualTo(Shape.TOO_NARROW);
    }

    @Test
    void anApproximateFitPredictsAndStartsChains() {
        Posterior posterior = PROGRAM.bind(DESIGN.with(MODEL.y, 1, 2, 2, 3, 2, 4, 4));
        Fit quick = Laplace.defaults().run(posterior);
        Fit sampled = Sampling.defaults().startingFrom(quick, posterior).run(posterior);
        assertThat(quick.loo().estimate()).isCloseTo(sampled.loo().estimate(), within(0.5));
        Draws next = quick.predict(Values.empty().with(MODEL.x, new double[] {10}), new SplittableRandom(1));
        assertThat(next.real("y[1]").mean())
                .isCloseTo(
                        sampled.get(MODEL.alpha).mean()
                                + 10 * sampled.get(MODEL.beta).mean(),
                        within(0.4));
    }

    @Test
    void theBenchTakesItsReferenceFromTheBaseline() {
        Target posterior = PROGRAM.bind(DESIGN.with(MODEL.y, 1, 2, 2, 3, 2, 4, 4));
        Bench bench = Bench.defaults()
                .withModels(List.of(BenchModel.of("line", posterior)))
                .withSeeds(3)
                .withSampling(Sampling.defaults().withDraws(250));
        BenchReport exact = bench.compare(Nuts.defaults(), Laplace.defaults());
        assertThat(exact.biases()).isEmpty();
        assertThat(PairedTrials.error(exact.comparisons().get(0).candidate())).isLessThan(0.1);
        assertThat(exact.toString())
                .contains("the weights have no tail, and 0 of 3 fits", "No mean or sd is clearly off");

        BenchReport narrow = bench.compare(Nuts.defaults(), Advi.meanField());
        assertThat(narrow.outcome()).isEqualTo(BenchReport.Outcome.BIASED);
        assertThat(narrow.toString()).contains("not accurate to 0.1 sd");
        assertThat(narrow.reason()).contains("the sd of", "should not be trusted");
    }
}
