package org.kemiri.io.verdicts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kemiri.io.verdicts.Runs.assertMismatch;
import static org.kemiri.io.verdicts.Runs.assertRight;
import static org.kemiri.io.verdicts.Runs.assertVerdict;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.Values;
import org.kemiri.sbc.Cause;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Verdict;

/** A generator that fails for some true values bends a right model's ranks. */
class GeneratorFailureTest {
    private static final String MODEL =
            "data { real<lower=-99> y; } parameters { real m; } model { m ~ normal(%s, 1); y ~ normal(m, 3); }";
    private static final String GENERATOR = "real m = std_normal_rng(); real y = normal_rng(m, 3); if (m > %s) %s;";

    @ParameterizedTest
    @ValueSource(strings = {"reject(\"no\")", "fatal_error(\"no\")", "y = {y}[2 + (y > 0)]", "y = sqrt(-m)"})
    void everyKindOfFailureIsBlamedOnTheGenerator(String failure) {
        Sbc sbc = Runs.of(MODEL.formatted(0), GENERATOR.formatted(1.7, failure));
        assertVerdict(sbc, Verdict.UNRELIABLE, Cause.GENERATOR, "the generator fails", "Mend the generator");
    }

    @Test
    void nanFromDataSetsIsBlamedOnThem() {
        List<Values> datasets = Runs.datasets(rng -> {
            double m = rng.nextGaussian();
            return Values.empty().with("m", m).with("y", m > 1.7 ? Double.NaN : rng.nextGaussian(m, 3));
        });
        assertVerdict(
                Runs.of(MODEL.formatted(0)).withDatasets(datasets), Verdict.UNRELIABLE, Cause.GENERATOR, "NaN in y");
    }

    @Test
    void rareFailuresThatALongRunCanSeeDoNotConvictTheModel() {
        Sbc sbc = Runs.of(MODEL.formatted(0), GENERATOR.formatted(2.42, "reject(\"no\")"))
                .withSimulations(20_000);
        SbcReport report = assertVerdict(sbc.stoppingEarly(), Verdict.UNRELIABLE, Cause.GENERATOR);
        assertThat(report.fits().coversPrior()).isTrue();
    }

    @Test
    void aStrayFailureLeavesARightModelCalibrated() {
        Sbc sbc = Runs.of(MODEL.formatted(0), GENERATOR.formatted(2.7, "reject(\"no\")"))
                .withSimulations(1000);
        assertRight(sbc, "the tests allow for any ranks there");
    }

    @Test
    void failuresDoNotExcuseAnErrorThatTheyCannotExplain() {
        assertMismatch(
                Runs.of(MODEL.formatted(1), GENERATOR.formatted(1.9, "reject(\"no\")")), "The generator failed in");
    }
}
