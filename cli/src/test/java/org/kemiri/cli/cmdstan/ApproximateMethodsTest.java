package org.kemiri.cli.cmdstan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.kemiri.cli.Outcome.kemiri;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kemiri.NdArray;
import org.kemiri.cli.Outcome;
import org.kemiri.io.DataFiles;
import org.kemiri.io.draws.SavedFit;
import org.kemiri.sampler.Summary;

class ApproximateMethodsTest {
    /** On the unconstrained scale, normal with the mean (1, -1), unit sds and a correlation of 0.95. */
    private static final String PROGRAM = """
            parameters { real<lower=0> s; real m; }
            model {
              // profile("comment") { }
              profile("prior, first") { s ~ lognormal(1, 1); }
              profile("rest") { m ~ normal(-1 + 0.95 * (log(s) - 1), sqrt(1 - 0.95^2)); }
            }
            generated quantities { real u = log(s); }
            """;

    @TempDir
    Path folder;

    private Path source;

    @BeforeEach
    void build() throws IOException {
        source = Files.writeString(folder.resolve("pair.stan"), PROGRAM);
        assertThat(kemiri("build", source).status()).isZero();
    }

    /** From within the folder, as under {@code kemiri run}. */
    private String run(String line) {
        StringWriter out = new StringWriter();
        List<String> args = List.of(("model pair " + line + " random seed=1").split(" "));
        assertThat(CmdStan.run(args, new Caller(folder, "", new PrintWriter(out), new PrintWriter(out))))
                .isTrue();
        return out.toString();
    }

    private SavedFit read(String name) {
        return SavedFit.open(List.of(folder.resolve(name)));
    }

    private double[] column(String file, String name) {
        return read(file).columns(List.of(name)).get(0);
    }

    /** To over four standard errors. */
    private void assertExact(String file) {
        Summary summary = read(file).summary();
        assertThat(summary.problems()).isEmpty();
        assertThat(summary.row("u").mean()).isCloseTo(1, within(0.2));
        assertThat(summary.row("m").sd()).isCloseTo(1, within(0.15));
    }

    @Test
    void pathfinderWritesResampledDrawsAndEachPath() {
        run("pathfinder num_paths=3 num_psis_draws=700 num_draws=400 save_single_paths=1 id=5");
        assertThat(read("output.csv").names()).containsExactly("lp_approx__", "lp__", "path__", "s", "m", "u");
        assertThat(column("output.csv", "path__")).hasSize(700).containsOnly(5, 6, 7);
        assertThat(column("output_path_6.csv", "path__")).hasSize(400).containsOnly(6);
        assertExact("output.csv");
        run("pathfinder num_paths=3 num_draws=10 psis_resample=0");
        assertThat(column("output.csv", "m")).hasSize(30);
        run("pathfinder num_paths=1 num_draws=20");
        assertThat(column("output.csv", "m")).hasSize(20);
    }

    @Test
    void laplaceTakesTheLastIterationOfAnOptimiserOrJson() throws IOException {
        run("optimize jacobian=1 save_iterations=1 output file=mode.csv");
        run("laplace mode=mode.csv output diagnostic_file=hessian.json");
        assertExact("output.csv");
        double[] logP = column("output.csv", "log_p__");
        double[] logQ = column("output.csv", "log_q__");
        assertThat(logP[0] - logP[1]).isCloseTo(logQ[0] - logQ[1], within(1e-3));
        NdArray hessian = DataFiles.read(folder.resolve("hessian.json")).get("Hessian");
        assertThat(hessian.get(1)).isCloseTo(0.95 / (1 - 0.95 * 0.95), within(1e-6));

        // Without the Jacobian the mode lies a whole sd below the posterior's mean.
        Files.writeString(folder.resolve("mode.json"), "{\"s\": 1, \"m\": -1.95}");
        assertThat(run("laplace mode=mode.json jacobian=0")).contains("Warning: ");
        assertThat(read("output.csv").summary().row("u").mean()).isCloseTo(0, within(0.2));
        assertThatThrownBy(() -> run("laplace mode=output.csv output file=other.csv"))
                .hasMessageContaining("no result of optimize");
        assertThatThrownBy(() -> run("laplace mode=mode.csv output file=mode.csv"))
                .hasMessageContaining("would overwrite");
    }

    @Test
    void variationalWritesItsMeanFirstAndWarnsButSucceeds() throws IOException {
        assertThat(run("variational output_samples=10"))
                .contains("Warning: Pareto k")
                .doesNotContain("may not have converged");
        List<String> lines = Files.readAllLines(folder.resolve("output.csv"));
        int header = lines.indexOf("lp__,log_p__,log_g__,s,m,u");
        assertThat(lines.get(header + 2)).startsWith("# eta = ");
        assertThat(lines.get(header + 3)).startsWith("0,0,0,2.7");
        assertThat(lines).hasSize(header + 14);
        assertThat(read("output.csv").drawsPerChain()).isEqualTo(10);

        run("variational algorithm=fullrank iter=5000 adapt iter=20 tol_rel_obj=0.001");
        assertExact("output.csv");
        assertThat(run("variational iter=10")).contains("The algorithm may not have converged.");
    }

    @Test
    void cmdStansOwnDrawsAreJudgedByTheirWeights() throws IOException {
        run("variational");
        Path file = folder.resolve("output.csv");
        double reported =
                read("output.csv").summary().approximation().orElseThrow().paretoK();
        Files.write(
                file,
                Files.readAllLines(file).stream()
                        .filter(line -> !line.contains("kemiri_"))
                        .toList());
        assertThat(read("output.csv").summary().approximation().orElseThrow().paretoK())
                .isCloseTo(reported, within(1e-4));
    }

    @Test
    void profileBlocksGetAFileOfTimes() throws IOException {
        run("optimize output profile_file=p.csv");
        List<String> lines = Files.readAllLines(folder.resolve("p.csv"));
        String figures = ",0(,\\d+\\.\\d{9}){3},0,0,[1-9]\\d*,0";
        assertThat(lines).hasSize(3);
        assertThat(lines.get(1)).matches("\"prior, first\"" + figures);
        assertThat(lines.get(2)).matches("rest" + figures);
    }

    @Test
    void aProgramFromBrmsGetsFilesThatBrmsCanRead() throws IOException {
        run("sample algorithm=fixed_param num_samples=1");
        assertThat(read("output.csv").chains().get(0).setting("algorithm")).contains("fixed_param");
        kemiri("build", Files.writeString(source, "// generated with brms 2.23.0\n" + PROGRAM));
        run("sample algorithm=fixed_param num_samples=1");
        assertThat(read("output.csv").chains().get(0).setting("algorithm")).contains("Fixed_param");
        run("pathfinder");
        assertThat(read("output.csv").names()).containsExactly("lp_approx__", "lp__", "s", "m", "u");
    }

    @Test
    void formattingLeavesTheProgramAsItIsAndSaysSo() {
        Outcome formatted = kemiri(
                CmdStan.COMMAND, "stanc", source, "--auto-format", "--canonicalize=braces", "--max-line-length=78");
        assertThat(formatted.status()).isZero();
        assertThat(formatted.out()).isEqualTo(PROGRAM);
        assertThat(formatted.err()).contains("no formatter").hasLineCount(1);
    }
}
