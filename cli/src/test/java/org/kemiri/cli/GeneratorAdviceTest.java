package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kemiri.cli.Outcome.kemiri;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratorAdviceTest {
    @ParameterizedTest
    @ValueSource(strings = {"simulate", "predictive"})
    void aRefusalNamesAnOptionThatItsCommandHas(String command, @TempDir Path folder) throws IOException {
        Path flat = Files.writeString(
                folder.resolve("flat.stan"), "data { real y; } parameters { real m; } model { y ~ normal(m, 1); }");
        assertThat(kemiri(command, flat, "--set", "y=1").err()).contains("Add a prior", "or write a generator");
        assertThat(kemiri(command, "--help").out()).contains("--generator");
    }

    /** Simulated rows that were exact would run past the end of the study, and make a right model look wrong. */
    @Test
    void censoringByFlagsIsNotHeldAgainstTheData(@TempDir Path root) throws IOException {
        Path model = Files.writeString(root.resolve("lives.stan"), """
                data { vector[6] t; array[6] int seen; } parameters { real<lower=0> rate; }
                model {
                  rate ~ gamma(4, 4);
                  for (n in 1:6) if (seen[n]) t[n] ~ exponential(rate); else target += exponential_lccdf(t[n] | rate);
                }
                """);
        Path data = Files.writeString(root.resolve("lives.csv"), "t,seen\n0.2,1\n0.5,1\n0.1,1\n0.6,0\n0.6,0\n0.6,0\n");
        Outcome.kemiri("sample", model, "--data", data, "--out", root.resolve("fit"));
        Outcome posterior = Outcome.kemiri("predictive", model, "--data", data, "--fit", root.resolve("fit"));
        assertThat(posterior.status()).isEqualTo(2);
        assertThat(posterior.err()).contains("t and seen cannot be compared", "generator");
        Outcome prior = Outcome.kemiri("predictive", model, "--data", data);
        assertThat(prior.status()).isZero();
        assertThat(prior.out()).contains("mean of t", "t and seen cannot be compared");
    }
}
