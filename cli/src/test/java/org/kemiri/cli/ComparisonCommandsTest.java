package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kemiri.cli.Outcome.kemiri;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparisonCommandsTest {
    private static final Path LINEAR = Path.of("../docs/examples/Linear.java");
    private static final Path DATA = Path.of("../docs/examples/linear.json");
    private static final String STAN = """
            data { int N; vector[N] x, y; }
            parameters { real alpha, beta; real<lower=0> sigma; }
            model { alpha ~ normal(0, 2.5); beta ~ normal(0, 1); sigma ~ normal(0, 1); y ~ normal(MEAN, sigma); }
            generated quantities {
              vector[N] mu = MEAN, log_lik;
              for (n in 1:N) log_lik[n] = normal_lpdf(y[n] | mu[n], sigma);
            }
            """;

    @TempDir
    static Path folder;

    static Path java;
    static Path line;
    static Path flat;

    @BeforeAll
    static void fitThreeModels() throws IOException {
        java = sample(LINEAR, "java");
        line = sample(Files.writeString(folder.resolve("line.stan"), STAN.replace("MEAN", "alpha + beta * x")), "line");
        flat = sample(Files.writeString(folder.resolve("flat.stan"), STAN.replace("MEAN", "alpha + 0 * x")), "flat");
    }

    private static Path sample(Path model, String name, String... options) {
        Stream<Object> arguments =
                Stream.of("sample", model, "--data", DATA, "--draws", 300, "--out", folder.resolve(name));
        assertThat(kemiri(Stream.concat(arguments, Stream.of(options)).toArray())
                        .err())
                .contains("Wrote");
        return folder.resolve(name);
    }

    @Test
    void compareRanksFoldersFromBothFrontEnds() {
        Outcome outcome = kemiri("compare", flat, java, line);
        assertThat(outcome.status()).as(outcome.err()).isZero();
        List<String> rows = outcome.out().lines().toList();
        assertThat(Double.parseDouble(rows.get(2).split(" +")[1])).isBetween(-1.0, 0.0);
        assertThat(rows.get(3)).startsWith(flat.toString());
        assertThat(Double.parseDouble(rows.get(3).split(" +")[1])).isLessThan(-100);
    }

    @Test
    void compareFallsBackOnLogLikColumnsAndNeverReadsStaleScores() {
        Path again = sample(folder.resolve("flat.stan"), "again");
        sample(folder.resolve("line.stan"), "again", "--no-loo", "--overwrite");
        Outcome outcome = kemiri("compare", again, line);
        assertThat(outcome.out()).contains("cannot tell", "only their number was checked");
        sample(LINEAR, "again", "--no-loo", "--overwrite");
        assertThat(kemiri("compare", again, line).err()).contains("has neither elpd.json nor log_lik");
    }

    @Test
    void heldOutDataIsScoredAndNotComparedWithOtherData() throws IOException {
        Path heldOut = Files.writeString(folder.resolve("held-out.csv"), "x,y\n0,0.5\n1,1.9\n");
        Path scored = folder.resolve("scored");
        Outcome outcome =
                kemiri("score", LINEAR, "--data", DATA, "--fit", java, "--held-out", heldOut, "--out", scored);
        assertThat(outcome.out()).as(outcome.err()).startsWith("elpd -0.9 ").contains("over 2 observations");
        assertThat(kemiri("score", folder.resolve("line.stan"), "--data", DATA, "--fit", line, "--held-out", heldOut)
                        .out())
                .isEqualTo(outcome.out());
        Outcome refused = kemiri("compare", scored, java);
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("they score 200 and 2 observations");
    }

    @Test
    void drawsOfOtherDataAreRefused() {
        String zeros = "x=" + Collections.nCopies(200, 0);
        Outcome outcome = kemiri("score", LINEAR, "--data", DATA, "--set", zeros, "--fit", java);
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("are not of Linear with this data");
    }

    @Test
    void predictiveChecksPrintAndPlot() {
        Outcome posterior = kemiri("predictive", LINEAR, "--data", DATA, "--fit", java, "--out", java);
        assertThat(posterior.status()).as(posterior.err()).isZero();
        assertThat(posterior.out())
                .startsWith("Posterior predictive check of Linear")
                .contains("sd of y");
        assertThat(java.resolve("predictive.html")).content().contains("<svg", "quantiles of y");
        assertThat(kemiri("predictive", folder.resolve("line.stan"), "--data", DATA, "--fit", line)
                        .out())
                .contains("median of y");
        Outcome prior = kemiri("predictive", LINEAR, "--set", "x=[0,1]", "--set", "y=[90,99]");
        assertThat(prior.status()).as(prior.err()).isEqualTo(1);
        assertThat(prior.out()).contains("flagged");
    }
}
