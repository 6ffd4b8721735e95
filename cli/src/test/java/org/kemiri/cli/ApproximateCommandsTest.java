package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kemiri.cli.Outcome.kemiri;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApproximateCommandsTest {
    /** A normal posterior whose two parameters correlate at about -0.98. */
    private static final String LINE = """
            data { int N; vector[N] x; vector[N] y; }
            parameters { real a; real b; }
            model { a ~ normal(0, 5); b ~ normal(0, 5); y ~ normal(a + b * x, 1); }
            generated quantities { real next = normal_rng(a + b * 7, 1); }
            """;

    @TempDir
    Path folder;

    private Path model;
    private Path data;
    private Path out;

    @BeforeEach
    void write() throws IOException {
        model = Files.writeString(folder.resolve("line.stan"), LINE);
        data = Files.writeString(
                folder.resolve("line.json"), "{\"N\": 5, \"x\": [4, 4.5, 5, 5.5, 6], \"y\": [1, 2, 2, 3, 4]}");
        out = folder.resolve("fit");
    }

    @Test
    void theDrawsServeEveryCommandThatReadsAFit() throws IOException {
        Outcome fitted = kemiri("pathfinder", model, "--data", data, "--out", out, "--report");
        assertThat(fitted.status()).as(fitted.out()).isZero();
        assertThat(kemiri("summary", out)).isEqualTo(new Outcome(0, fitted.out(), ""));
        assertThat(Files.readString(out.resolve("report.html"))).contains("Approximate draws from pathfinder");
        assertThat(kemiri("score", model, "--data", data, "--fit", out).out()).contains("elpd");
        Outcome checked = kemiri("predictive", model, "--data", data, "--fit", out, "--out", out);
        assertThat(checked.status()).as(checked.err()).isZero();
        Outcome generated = kemiri("generate", model, "--data", data, "--fit", out, "--out", folder.resolve("new"));
        assertThat(generated.status()).as(generated.err()).isZero();
    }

    @Test
    void aPoorApproximationExits3NowAndWhenReadAgain() {
        Outcome narrow = kemiri("variational", model, "--data", data, "--out", out);
        assertThat(narrow.status()).isEqualTo(3);
        assertThat(narrow.out()).startsWith("This fit should not be trusted").contains("Pareto k is");
        assertThat(kemiri("summary", out)).isEqualTo(new Outcome(3, narrow.out(), ""));
        assertThat(kemiri("advi", model, "--data", data, "--out", out, "--algorithm", "fullrank")
                        .status())
                .isZero();
    }

    @Test
    void findingNothingExits3AndWritesNothing() throws IOException {
        Files.writeString(model, "parameters { real a; real b; } model { a ~ std_normal(); }");
        Outcome flat = kemiri("laplace", model, "--out", out);
        assertThat(flat.status()).isEqualTo(3);
        assertThat(flat.err()).contains("not be identified");
        assertThat(out).doesNotExist();
    }

    @Test
    void anotherModelsFolderIsRefusedBeforeTheSearch() throws IOException {
        kemiri("laplace", model, "--data", data, "--out", out);
        Path flat = Files.writeString(
                folder.resolve("flat.stan"), "parameters { real a; real b; } model { a ~ std_normal(); }");
        Outcome refused = kemiri("laplace", flat, "--out", out);
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("holds a fit of line");
    }

    @Test
    void sbcAndBenchTakeAnApproximationAsTheirSampler() {
        Outcome narrow =
                kemiri("sbc", model, "--data", data, "--sampler", "meanfield", "--simulations", 100, "--out", out);
        assertThat(narrow.status()).isEqualTo(1);
        assertThat(narrow.out()).contains("too narrow");
        assertThat(kemiri("sbc", model, "--data", data, "--sampler", "laplace", "--out", out)
                        .err())
                .contains("meanfield", "laplace");
        assertThat(kemiri("bench", model, "--data", data, "--sampler", "meanfield", "--seeds", 2, "--draws", 100)
                        .out())
                .contains("biased: on ");
        assertThat(kemiri("sample", model, "--data", data, "--sampler", "laplace")
                        .err())
                .contains("use the command");
        assertThat(kemiri("sbc", model, "--data", data, "--sampler", "laplace", "--chains", 2)
                        .err())
                .contains("runs no chains");
    }
}
