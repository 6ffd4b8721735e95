package org.kemiri.cli.cmdstan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.kemiri.cli.Outcome.kemiri;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.kemiri.cli.Outcome;

class ModelExecutableTest {
    /** The posterior of theta is Beta(3, 9). */
    private static final String COIN = """
            data { int<lower=0> heads; }
            parameters { real<lower=0, upper=1> theta; simplex[3] w; }
            model {
              #include likelihood.stan
              w ~ dirichlet([2, 2, 2]');
            }
            // '; echo injected; $(echo injected)
            generated quantities { real odds = theta / (1 - theta); }
            """;

    @TempDir
    Path folder;

    private Path executable;

    @BeforeEach
    void build() throws IOException {
        Path source = write("coin.stan", COIN);
        Path included = write("likelihood.stan", "heads ~ binomial(10, theta);");
        write("data.json", "{\"heads\": 2}");
        executable = folder.resolve("it's a $coin");
        assertThat(kemiri("build", source, "--out", executable)).isEqualTo(new Outcome(0, "", ""));
        Files.delete(source);
        Files.delete(included);
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    /** {@code @} stands for the folder. */
    private Outcome run(String line) {
        Stream<String> tokens = Stream.of((line + " data file=@data.json random seed=1").split(" "))
                .map(token -> token.replace("@", folder + "/"));
        return kemiri(Stream.concat(Stream.of(CmdStan.COMMAND, "model", executable), tokens)
                .toArray());
    }

    private List<String> rows(String file) throws IOException {
        return Files.readAllLines(folder.resolve(file)).stream()
                .filter(line -> !line.startsWith("#"))
                .toList();
    }

    private double cell(String file, int row, int column) throws IOException {
        return Double.parseDouble(rows(file).get(row).split(",")[column]);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void runsAsAProcessAndAnswersInfoWithoutJava() throws Exception {
        Outcome diagnosed = Outcome.of(new ProcessBuilder(executable.toString(), "diagnose", "data", "file=data.json")
                .directory(folder.toFile()));
        assertThat(diagnosed.status()).as(diagnosed.out()).isZero();
        assertThat(diagnosed.out()).contains("finite diff").doesNotContain("injected");
        Files.writeString(executable, Files.readString(executable).replace("\nexec ", "\nexit 9 "));
        Outcome info = Outcome.of(new ProcessBuilder(executable.toString(), "info"));
        assertThat(info.status()).isZero();
        assertThat(info.out())
                .startsWith("stan_version_major = 2\nstan_version_minor = 39\n")
                .contains("STAN_THREADS=");
    }

    @Test
    void samplesInCmdStansLayout() throws IOException {
        Outcome outcome = run("sample num_warmup=30 num_samples=10 thin=3 save_warmup=1 output file=@o.csv refresh=20");
        assertThat(outcome.out().lines().filter(line -> line.startsWith("Iteration")))
                .containsExactly(
                        "Iteration:  1 / 40 [  2%]  (Warmup)",
                        "Iteration: 20 / 40 [ 50%]  (Warmup)",
                        "Iteration: 31 / 40 [ 77%]  (Sampling)",
                        "Iteration: 40 / 40 [100%]  (Sampling)");
        assertThat(folder.resolve("o.csv"))
                .content()
                .matches("(?s)# stan_version_major = 2\n.*# model = coin_model\n.*\n"
                        + "lp__,accept_stat__,stepsize__,treedepth__,n_leapfrog__,divergent__,energy__,theta,w.1,w.2,w.3,odds\n"
                        + "([^#\n]+\n){10}# Adaptation terminated\n# Step size = [\\d.]+\n# Diagonal elements of inverse mass matrix:\n# [^\n]+\n"
                        + "([^#\n]+\n){4}# \n#  Elapsed Time: [\\d.]+ seconds \\(Warm-up\\)\n.*");
        run("sample num_samples=1 algorithm=hmc engine=static int_time=1.5 metric=unit_e output file=@o.csv");
        assertThat(rows("o.csv").get(0)).startsWith("lp__,accept_stat__,stepsize__,int_time__,energy__,theta");
        assertThat(cell("o.csv", 1, 3)).isEqualTo(1.5);
    }

    @Test
    void aChainDependsOnItsIdAloneAndReadsItsOwnFiles() throws IOException {
        run("sample num_warmup=30 num_samples=5 num_chains=2 adapt save_metric=1 id=4 output file=@o.csv");
        run("sample num_warmup=30 num_samples=5 id=5 output file=@alone.csv");
        assertThat(rows("o_5.csv")).isEqualTo(rows("alone.csv")).isNotEqualTo(rows("o_4.csv"));
        assertThat(run("sample algorithm=hmc metric_file=@o_metric.json num_chains=2 id=4 output file=@o.csv")
                        .status())
                .isZero();

        write("init_1.json", "{\"theta\": 0.25}");
        write("init_2.json", "{\"theta\": 0.75}");
        run("sample algorithm=fixed_param num_samples=1 num_chains=2 init=@init.json output file=@a.csv,@b.csv");
        assertThat(rows("a.csv").get(1)).startsWith("0,0,0.25,");
        assertThat(rows("b.csv").get(1)).startsWith("0,0,0.75,").endsWith(",3");
    }

    @Test
    void optimisesWithAndWithoutTheJacobian() throws IOException {
        assertThat(run("optimize output file=@o.csv").out()).contains("Optimization terminated normally");
        assertThat(rows("o.csv")).hasSize(2).first().asString().startsWith("lp__,converged__,theta");
        assertThat(cell("o.csv", 1, 2)).isCloseTo(0.2, within(1e-3));
        run("optimize algorithm=newton jacobian=1 output file=@o.csv");
        assertThat(cell("o.csv", 1, 2)).isCloseTo(0.25, within(1e-5));
    }

    @Test
    void generatesFromItsOwnRoundedDraws() throws IOException {
        run("sample num_samples=200 output file=@fit.csv");
        Outcome outcome = run("generate_quantities fitted_params=@fit.csv output file=@more.csv");
        assertThat(outcome.err()).isEmpty();
        assertThat(rows("more.csv")).hasSize(201).startsWith("odds");
        assertThat(cell("more.csv", 200, 0)).isCloseTo(cell("fit.csv", 200, 11), within(1e-6));
        assertThat(run("generate_quantities fitted_params=@fit.csv output file=@fit.csv")
                        .err())
                .contains("would overwrite");
    }

    @Test
    void givesTheDensityAndGradientAtEachPoint() throws IOException {
        write("points.json", "{\"params_r\": [[0, 0, 0], [1, 0, 0]]}");
        run("log_prob unconstrained_params=@points.json output file=@o.csv sig_figs=17");
        assertThat(rows("o.csv").get(0)).isEqualTo("lp__,g_theta,g_w.1,g_w.2");
        assertThat(cell("o.csv", 2, 1)).isCloseTo(3 - 12 / (1 + Math.exp(-1)), within(1e-12));
        write("point.json", "{\"theta\": 0.5, \"w\": [0.2, 0.3, 0.5]}");
        run("log_prob constrained_params=@point.json jacobian=0 output file=@o.csv");
        assertThat(cell("o.csv", 1, 0)).isCloseTo(10 * Math.log(0.5) + Math.log(0.03), within(1e-6));
    }

    @Test
    void failsWithStatus1AndLinesThatClientsShow() throws IOException {
        write("data.json", "{\"heads\": 11}");
        Outcome outcome = run("sample output file=@o.csv");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err().lines())
                .allMatch(line -> line.startsWith("Exception: "))
                .anyMatch(line -> line.contains("11"));
    }
}
