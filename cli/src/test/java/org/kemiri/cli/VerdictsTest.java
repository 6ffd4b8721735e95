package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kemiri.cli.Outcome.kemiri;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Models on which uniform ranks of the parameters would give the wrong verdict, or give it for the wrong reason. */
class VerdictsTest {
    @TempDir
    Path out;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            loose-prior       | sbc   | 1000 | 1 | Look for a prior that is missing
            ignored-data      | sbc   | 100  | 1 | 46 of the 50 elements of y never reach the density
            ignored-data      | check | 100  | 1 | 46 of the 50 elements of y never reach the density
            crash             | sbc   | 1000 | 1 | is miscalibrated: it crashes
            crash             | check | 1000 | 1 | is outside 1:9
            failing-generator | sbc   | 1000 | 3 | is unreliable: the generator fails
            failing-generator | check | 1000 | 3 | is unreliable: the generator fails
            two-modes         | sbc   | 1000 | 1 | its posterior has several modes
            """)
    void theVerdictNamesItsCause(String name, String command, int simulations, int status, String text)
            throws URISyntaxException {
        Outcome outcome = run(name, command, simulations);
        assertThat(outcome.out()).contains(text);
        assertThat(outcome.status()).isEqualTo(status);
        if (command.equals("sbc"))
            assertThat(kemiri("report", out))
                    .extracting(Outcome::status, Outcome::out)
                    .containsExactly(status, outcome.out());
    }

    /** The model is wrong, so five simulations may happen to show that. */
    @Test
    void aRunThatExcludesNothingIsNotCalibrated() throws URISyntaxException {
        Outcome outcome = run("short-run", "sbc", 5);
        assertThat(outcome.out()).containsAnyOf("is unreliable: the run is too short", "is miscalibrated");
        assertThat(outcome.status()).isIn(1, 3);
    }

    private Outcome run(String name, String command, int simulations) throws URISyntaxException {
        Path folder = Path.of(getClass().getResource("verdicts/" + name).toURI());
        List<Object> arguments = new ArrayList<>(
                List.of(command, folder.resolve("model.stan"), "--simulations", simulations, "--out", out));
        if (Files.exists(folder.resolve("generator.stan")))
            arguments.addAll(List.of("--generator", folder.resolve("generator.stan")));
        if (Files.exists(folder.resolve("data.json"))) arguments.addAll(List.of("--data", folder.resolve("data.json")));
        return kemiri(arguments.toArray());
    }
}
