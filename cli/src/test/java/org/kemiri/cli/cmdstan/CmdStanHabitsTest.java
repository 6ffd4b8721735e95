package org.kemiri.cli.cmdstan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.kemiri.cli.Outcome.kemiri;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kemiri.cli.Outcome;

/** What scripts rely on in CmdStan 2.39: its file names, its options and rereading rounded draws. */
class CmdStanHabitsTest {
    @TempDir
    Path folder;

    private void build(String program) throws IOException {
        Path source = Files.writeString(folder.resolve("m.stan"), program);
        assertThat(kemiri("build", source, "--out", folder.resolve("m")).err()).isEmpty();
    }

    /** {@code @} stands for the folder. */
    private Outcome run(String line) {
        Stream<String> tokens = Stream.of(line.split(" ")).map(token -> token.replace("@", folder + "/"));
        return kemiri(Stream.concat(Stream.of(CmdStan.COMMAND), tokens).toArray());
    }

    private void succeed(String arguments) {
        Outcome outcome = run("model @m " + arguments + " random seed=1");
        assertThat(outcome.status()).as(outcome.err()).isZero();
    }

    private double[] lastColumn(String file) throws IOException {
        return Files.readAllLines(folder.resolve(file)).stream()
                .filter(line -> !line.startsWith("#"))
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(',') + 1)))
                .toArray();
    }

    @Test
    void namesGainCsvAndAUnitMetricIgnoresItsFile() throws IOException {
        build("parameters { real x; } model { x ~ normal(0, 1); } generated quantities { real y = x; }");
        Files.writeString(folder.resolve("metric.json"), "{\"inv_metric\": [4]}");
        String sample = "sample num_warmup=20 num_samples=5 ";
        succeed(sample + "algorithm=hmc metric=unit_e output file=@out diagnostic_file=@more");
        succeed(sample + "algorithm=hmc metric=unit_e metric_file=@metric.json output file=@kept.txt");
        assertThat(lastColumn("kept.txt")).hasSize(5).isEqualTo(lastColumn("out.csv"));
        succeed(sample + "num_chains=2 output file=@two");
        succeed("generate_quantities fitted_params=@out output file=@again");
        for (String name : List.of("more.csv", "two_1.csv", "two_2.csv", "again.csv")) {
            assertThat(folder.resolve(name)).exists();
        }
        assertThat(run("model @m log_prob constrained_params=@out.csv output file=@out")
                        .err())
                .contains("would overwrite");
    }

    @Test
    void logProbGivesMinusInfinityWhereMergedRowsOverflow() throws IOException {
        build("""
                transformed data { vector[60] y = linspaced_vector(60, 1, 2); }
                parameters { real<lower=0> a; }
                model { for (i in 1:60) target += -square(y[i] - a); }""");
        Files.writeString(folder.resolve("u.json"), "{\"params_r\": [800]}");
        succeed("log_prob unconstrained_params=@u.json output file=@out.csv");
        assertThat(Files.readAllLines(folder.resolve("out.csv")))
                .last()
                .asString()
                .startsWith("-inf,");
    }

    @Test
    void aLoopVisitsAMatrixByRows() throws IOException {
        build("generated quantities { real digits = 0; for (x in [[1, 2, 3], [4, 5, 6]]) digits = 10 * digits + x; }");
        succeed("sample algorithm=fixed_param num_samples=1 output file=@out.csv");
        assertThat(lastColumn("out.csv")).containsExactly(123456);
    }

    @Test
    void stancTakesItsShortAndLongOptions() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("lib")).resolve("part.stan"), "parameters { real x; }");
        Files.writeString(folder.resolve("m.stan"), "#include part.stan\n");
        assertThat(run("stanc -I @none,@lib --output=@a.hpp --color=never @m.stan")
                        .err())
                .isEmpty();
        assertThat(run("stanc -I@lib -o @b.hpp --color always @m.stan").err()).isEmpty();
        assertThat(folder.resolve("a.hpp")).exists();
        assertThat(folder.resolve("b.hpp")).exists();
    }

    /** Every type is drawn so near an edge, or so large, that rounding breaks its constraint. */
    @Test
    void everyConstrainedTypeIsReadBackAtAnyPrecision() throws IOException {
        build("""
                parameters {
                  sum_to_zero_vector[50] z; sum_to_zero_matrix[4, 5] Z; ordered[3] o; positive_ordered[2] po;
                  array[2] simplex[7] s; row_stochastic_matrix[2, 3] R; column_stochastic_matrix[3, 2] C; unit_vector[5] u;
                  cholesky_factor_corr[4] L; corr_matrix[3] Omega; cov_matrix[2] S; cholesky_factor_cov[3, 2] F;
                  real<lower=1000.000000049> a; real<upper=a> b; real<lower=0, upper=1> c;
                }
                generated quantities {
                  real t = z[1] / 1e4 + Z[2, 2] / 1e9 + o[3] / 1e3 + po[2] + s[2, 7] + R[1, 2] + C[1, 2] + u[1] + L[4, 2]
                      + Omega[1, 3] + S[1, 2] + F[3, 1] + a / 1e3 + b / 1e3 + c;
                }
                """);
        StringBuilder z = new StringBuilder();
        for (int i = 0; i < 25; i++) {
            z.append(Math.sqrt(i + 2) * 1000)
                    .append(',')
                    .append(-Math.sqrt(2 + i) * 1000 + (i - 12) * Math.PI)
                    .append(i < 24 ? "," : "");
        }
        Files.writeString(folder.resolve("init.json"), """
                {"z": [%s], "o": [1000, 1000.0000001, 1000.0000002], "po": [1, 1.00000000001],
                 "Z": [[1234567891, -1234567, -1233333324, 0, 0], [-1234567891, 1234567, 1233333324, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]],
                 "Omega": [[1, 0.9999999999, 0], [0.9999999999, 1, 0], [0, 0, 1]], "S": [[1, 0.9999999999], [0.9999999999, 1]],
                 "a": 1000.0000000491, "b": 1000.000000049, "c": 0.99999999999}
                """.formatted(z));
        for (int digits : new int[] {3, 6, 8, 18}) {
            succeed("sample algorithm=fixed_param num_samples=1 init=@init.json output file=@fit.csv sig_figs="
                    + digits);
            succeed("generate_quantities fitted_params=@fit.csv output file=@again.csv sig_figs=18");
            assertThat(lastColumn("again.csv"))
                    .containsExactly(lastColumn("fit.csv"), within(Math.max(1e-9, 100 * Math.pow(10, -digits))));
        }
    }

    @Test
    void aDrawThatRoundingCannotExplainAndATiedStartAreRefused() throws IOException {
        build("parameters { sum_to_zero_vector[2] z; ordered[2] o; } generated quantities { real t = z[1]; }");
        Files.writeString(folder.resolve("fit.csv"), "lp__,z.1,z.2,o.1,o.2\n0,100,-100.1,1,2\n");
        assertThat(run("model @m generate_quantities fitted_params=@fit.csv output file=@o.csv")
                        .err())
                .contains("not a valid sum_to_zero_vector");
        Files.writeString(folder.resolve("init.json"), "{\"o\": [1, 1]}");
        assertThat(run("model @m sample init=@init.json output file=@o.csv").err())
                .contains("not a valid ordered");
    }
}
