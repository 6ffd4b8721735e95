package org.kemiri.io.verdicts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kemiri.io.verdicts.Runs.assertRight;
import static org.kemiri.io.verdicts.Runs.assertVerdict;
import static org.kemiri.sbc.ModelAssertions.assertDataContract;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.sbc.Cause;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Verdict;

/** A bad index or {@code fatal_error} is a bug however rare, and a limit of Kemiri's is not. */
class CrashTest {
    private static final String GENERATOR = "real mu = std_normal_rng(); real y = normal_rng(mu, 1);";
    private static final String MODEL = """
            functions { real at(int i) { return [0.0, 0.0][i]; } real deep(int n) { return n == 0 ? 0 : deep(n - 1) + 0; } }
            data { real y; }
            transformed data { int k = 2 + (y > %s); %s }
            parameters { real mu; }
            model { mu ~ std_normal(); y ~ normal(mu, 1); %s }
            generated quantities { %s }
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            real t = at(k);|''|''
            if (k > 2) fatal_error("no");|''|''
            ''|target += at(k);|''
            ''|if (k > 2) fatal_error("no");|''
            ''|target += sum(rep_vector(0, 2) + rep_vector(0 * mu, k));|''
            ''|''|real g = mu + at(k);
            """)
    void aCrashInAnyBlockIsMiscalibrated(String transformed, String model, String generated) {
        for (String threshold : List.of("2.8", "0")) {
            Sbc sbc = Runs.of(MODEL.formatted(threshold, transformed, model, generated), GENERATOR);
            assertVerdict(sbc, Verdict.MISCALIBRATED, Cause.CRASH, "it crashes", "the model crashed: ");
            assertThatThrownBy(() -> assertDataContract(sbc)).hasMessageContaining("the model crashes");
        }
    }

    @Test
    void theSameCodeIsRightIfItsIndicesFit() {
        assertRight(Runs.of(
                MODEL.formatted("100", "real t = at(k);", "target += at(k);", "real g = mu + at(k);"), GENERATOR));
    }

    @Test
    void aLimitIsNoCrash() {
        SbcReport report =
                assertRight(Runs.of(MODEL.formatted("2.8", "real t = deep(5000 * (k - 2));", "", ""), GENERATOR));
        assertThat(report.fits().failed()).isPositive();
    }

    @Test
    void aModelThatCrashesAsItSimulatesItselfIsToBlame() {
        Sbc sbc = Runs.of("""
                data { int n; real y; }
                parameters { real<lower=0> rate; }
                model { rate ~ gamma(6, 2); n ~ poisson(rate); y ~ normal(rate + zeros_vector(8)[n + 1], 1); }
                """);
        assertVerdict(sbc, Verdict.MISCALIBRATED, Cause.CRASH, "is outside 1:8");
    }

    @Test
    void aDerivedGeneratorThatGivesUpIsNoCrash() {
        Sbc sbc = Runs.of("""
                data { real y; }
                parameters { real m; real z; }
                model { m ~ std_normal(); z ~ std_normal(); if (m > 1) z ~ std_normal(); y ~ normal(m + z, 1); }
                """);
        assertVerdict(sbc, Verdict.UNRELIABLE, Cause.GENERATOR, "cannot derive a generator");
    }
}
