package org.kemiri.cli.cmdstan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kemiri.cli.Outcome.kemiri;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.cli.Outcome;

/** Runs the real CmdStanPy, ArviZ, pytest, CmdStanR and brms, which must be installed: see docs/cmdstan.md. */
@Tag("clients")
class ClientsTest {
    private static final Path EXAMPLES = Path.of("../docs/examples").toAbsolutePath();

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

    /** Under {@code kemiri run}, where the others each start their own JVMs. */
    @ParameterizedTest
    @CsvSource({"python3, approximations.py", "Rscript, approximations.R", "Rscript, brms.R"})
    void approximations(String program, String script) throws Exception {
        run(List.of(
                "sh",
                Path.of("src/main/dist/lib/run.sh").toAbsolutePath().toString(),
                launcher().toString(),
                program,
                resource(script)));
    }

    @Test
    void thePytestRecipePassesARightGeneratorAndFailsAWrongOne() throws Exception {
        for (String name : List.of("test_calibration.py", "linear.stan", "linear.json")) {
            Files.copy(EXAMPLES.resolve(name), folder.resolve(name));
        }
        run(List.of("python3", "-m", "pytest", "test_calibration.py"));
        Files.writeString(
                folder.resolve("test_wrong.py"),
                Files.readString(folder.resolve("test_calibration.py")).replace("X, sigma", "X, 2 * sigma"));
        Outcome wrong = outcome(List.of("python3", "-m", "pytest", "test_wrong.py"));
        assertThat(wrong.status()).isOne();
        assertThat(wrong.out()).contains("miscalibrated");
    }

    @Test
    void theBrmsRecipePassesNutsAndFailsAMeanField() throws Exception {
        Path recipe = EXAMPLES.resolve("calibrate_brms.R");
        run(List.of("Rscript", recipe.toString()));
        Files.writeString(
                folder.resolve("wrong.R"),
                Files.readString(recipe).replace("\"--seed\"", "\"--sampler=meanfield\", \"--seed\""));
        Outcome wrong = outcome(List.of("Rscript", "wrong.R"));
        assertThat(wrong.status()).isOne();
        assertThat(wrong.out()).contains("miscalibrated (1000 simulations, seed 2");
    }

    /** The jars do not exist while tests run. */
    private Path launcher() throws IOException {
        Path launcher = Files.createDirectories(folder.resolve("bin")).resolve("kemiri");
        Files.writeString(
                launcher,
                "#!/bin/sh\nexec '" + Path.of(System.getProperty("java.home"), "bin", "java") + "' -cp '"
                        + System.getProperty("java.class.path") + "' org.kemiri.cli.Main \"$@\"\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        return launcher;
    }

    private String resource(String script) throws Exception {
        return Path.of(getClass().getResource("/clients/" + script).toURI()).toString();
    }

    private void run(String program, String script, String... args) throws Exception {
        List<String> command = new ArrayList<>(List.of(program, resource(script)));
        command.addAll(List.of(args));
        run(command);
    }

    private void run(List<String> command) throws Exception {
        Outcome outcome = outcome(command);
        assertThat(outcome.status()).as(outcome.out()).isZero();
    }

    private Outcome outcome(List<String> command) throws Exception {
        ProcessBuilder process = new ProcessBuilder(command).directory(folder.toFile());
        process.environment().put("CMDSTAN", folder.resolve("home").toString());
        process.environment().put("PATH", launcher().getParent() + ":" + System.getenv("PATH"));
        return Outcome.of(process);
    }
}
