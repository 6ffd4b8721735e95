package org.kemiri.sbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kemiri.sbc.ModelAssertions.assertCalibrated;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run claims only what it can exclude. Each run of a right sampler is flagged for at most 1 seed in 100. */
class PowerTest {
    private static final Sbc EXACT = NormalMean.with(NormalMean.exact());

    @ParameterizedTest
    @ValueSource(ints = {1, 10, 19})
    void aShortRunIsNotCalibrated(int simulations) {
        SbcReport report = EXACT.withSimulations(simulations).run();
        assertThat(report.verdict()).isEqualTo(Verdict.UNRELIABLE);
        assertThat(report.toString())
                .contains("the run is too short", "at least 20 simulations")
                .doesNotContain("at most");
    }

    @Test
    void aShortRunCanStillFindAGrossError() {
        assertThat(NormalMean.with(NormalMean.off(9, 1))
                        .withSimulations(10)
                        .run()
                        .verdict())
                .isEqualTo(Verdict.MISCALIBRATED);
    }

    @Test
    void aQuickLookIsCalibratedWithinTheLimitsThatItStates() {
        assertThat(assertCalibrated(EXACT.quickLook()).toString()).contains("Averaged over data sets");
        assertThatThrownBy(() -> assertCalibrated(EXACT.withSimulations(5))).hasMessageContaining("too short");
    }

    @Test
    void oneDrawForEachFitPutsNoLimitOnTheWidth() {
        SbcReport report = NormalMean.with(NormalMean.off(0, 0.1))
                .excluding("prior_distance")
                .withDraws(1)
                .withThin(1)
                .run();
        assertThat(report.verdict()).isEqualTo(Verdict.UNRELIABLE);
        assertThat(report.toString()).contains("more draws in each fit");
    }
}
