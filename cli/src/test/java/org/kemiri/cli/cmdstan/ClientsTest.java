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
    void cmdStanPy() throws Exception {
        run("python3", "analysis.py");
    }

    @Test
    void arvizAndCmdStanPyReadBothKindsOfOutput() throws Exception {
        Path program = Files.writeString(
                folder.resolve("m.stan"),
                "parameters { real<lower=0, upper=1> theta; simplex[3] w; } model { theta ~ beta(3, 9); }");
        Path built = Files.createDirectory(folder.resolve("built"));
        kemiri("build", program);
        kemiri(
                CmdStan.COMMAND,
                "model",
                folder.resolve("m"),
                "sample",
                "num_chains=4",
                "random",
                "seed=1",
                "output",
                "file=" + built.resolve("o.csv"));
        kemiri("sample", program, "--out", folder.resolve("own"));
        kemiri("sample", program, "--out", folder.resolve("warm"), "--warmup", 200, "--save-warmup");
        run("python3", "read_draws.py", "built", "own", "warm");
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
