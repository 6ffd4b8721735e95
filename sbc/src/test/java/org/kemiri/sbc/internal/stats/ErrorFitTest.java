package org.kemiri.sbc.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.sbc.Shape;
import org.kemiri.sbc.internal.report.ErrorFit;
import org.kemiri.sbc.internal.report.HistogramShapes;

class ErrorFitTest {
    private final RankModel model = new RankModel(100);
    private final SplittableRandom rng = new SplittableRandom(1);

    /** Each of the ten intervals misses once in 100 seeds; each excludes "no error" in the planted direction. */
    @ParameterizedTest
    @CsvSource({
        "0.3, 1, OVERESTIMATES",
        "-0.3, 1, UNDERESTIMATES",
        "0, 0.7, TOO_NARROW",
        "0, 1.4, TOO_WIDE",
        "2, 0.5, OVERESTIMATES"
    })
    void plantedErrorsAreMeasuredAndNamed(double bias, double width, Shape shape) {
        int[] counts = Histograms.ofNormal(4000, 99, bias, width, rng);
        ErrorFit fit = ErrorFit.of(counts, model);
        assertThat(fit.bias().allows(bias)).as("%s", fit).isTrue();
        assertThat(fit.width().allows(width)).as("%s", fit).isTrue();
        assertThat(fit.bias().allows(0) && fit.width().allows(1)).isFalse();
        assertThat(HistogramShapes.of(counts, ErrorFit.of(counts, model))).isEqualTo(shape);
    }

    @Test
    void aFewRanksAtOneEndAreASpikeButAllOfThemAreABias() {
        int[] counts = Histograms.uniform(1000, 100, rng);
        counts[99] += 50;
        assertThat(HistogramShapes.of(counts, ErrorFit.of(counts, model))).isEqualTo(Shape.SPIKE);
        int[] piled = new int[100];
        piled[99] = 1000;
        assertThat(HistogramShapes.of(piled, ErrorFit.of(piled, model))).isEqualTo(Shape.UNDERESTIMATES);
        assertThat(ErrorFit.of(piled, model).bias().value()).isLessThan(-2);
    }

    @Test
    void noRanksExcludeNothing() {
        ErrorFit fit = ErrorFit.of(new int[100], model);
        assertThat(fit.bias().upper()).isEqualTo(ErrorFit.MAX_BIAS);
        assertThat(fit.width().upper()).isCloseTo(ErrorFit.MAX_WIDTH, within(1e-9));
    }

    /** Ville's inequality needs exactly this. */
    @Test
    void theBayesFactorHasMeanOneUnderUniformRanks() {
        RankModel few = new RankModel(5);
        double[] mean = {0};
        Histograms.enumerate(6, 5, (counts, chance) -> mean[0] += chance * Math.exp(evidence(counts, few)));
        assertThat(mean[0]).isCloseTo(1, within(1e-12));
    }

    @Test
    void theBayesFactorPointsBothWays() {
        assertThat(evidence(Histograms.uniform(5000, 100, rng), model)).isLessThan(-3);
        assertThat(evidence(Histograms.ofNormal(500, 99, 0, 0.7, rng), model)).isGreaterThan(10);
    }

    private static double evidence(int[] counts, RankModel model) {
        BayesFactor evidence = new BayesFactor(1, model);
        for (int rank = 0; rank < counts.length; rank++) {
            for (int i = 0; i < counts[rank]; i++) evidence.add(0, rank);
        }
        return evidence.against();
    }
}
