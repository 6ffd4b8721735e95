package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnreliableFitTest {
    @Test
    void divergencesAtAMissingBoundNameTheParameterAndTheLine(@TempDir Path root) throws IOException {
        Path model = Files.writeString(root.resolve("m.stan"), """
                transformed data { real dose = 0; }
                parameters { real a; real slope; }
                model {
                  a ~ std_normal();
                  slope ~ exponential(1);
                  0.1 ~ normal(inv_logit(slope * (log(dose) - a)), 1);
                }
                """);
        Outcome outcome = Outcome.kemiri("sample", model, "--out", root.resolve("fit"));
        assertThat(outcome.status()).isEqualTo(ExitStatus.UNRELIABLE);
        assertThat(outcome.err()).contains("m.stan:5:3: slope is declared with a wider range", "<lower=0>");
    }
}
