package org.kemiri.cli.cmdstan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kemiri.cli.Outcome.kemiri;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kemiri.cli.Outcome;

/** Runs the real CmdStanPy, ArviZ and CmdStanR, which must be installed: see docs/cmdstan.md. */
@Tag("clients")
class ClientsTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeHome() {
        assertThat(kemiri("cmdstan-home", folder.resolve("home")).status()).isZero();
    }

    @Test
    void cmdStanPyAndArviz() throws Exception {
        run("python3", "analysis.py");
        Path data =
                Files.writeString(folder.resolve("data.json"), "{\"N\": 10, \"y\": [0, 1, 0, 0, 0, 0, 0, 0, 0, 1]}");
        kemiri(
                "sample",
                folder.resolve("my coin.stan"),
                "--include-path",
                folder.resolve("parts"),
                "--data",
                data,
                "--out",
                folder.resolve("own"),
                "--save-warmup");
        run("python3", "read_draws.py", "out", "own");
    }

    @Test
    void cmdStanR() throws Exception {
        run("Rscript", "analysis.R");
    }

    private void run(String program, String script, String... args) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                program,
                Path.of(getClass().getResource("/clients/" + script).toURI()).toString()));
        command.addAll(List.of(args));
        ProcessBuilder process = new ProcessBuilder(command).directory(folder.toFile());
        process.environment().put("CMDSTAN", folder.resolve("home").toString());
        Outcome outcome = Outcome.of(process);
        assertThat(outcome.status()).as(outcome.out()).isZero();
    }
}
