package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kemiri.cli.Outcome.kemiri;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
}
