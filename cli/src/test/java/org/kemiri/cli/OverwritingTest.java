package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.Posterior;
import org.kemiri.Values;
import org.kemiri.io.draws.DrawFiles;
import org.kemiri.io.draws.SavedFit;
import org.kemiri.io.results.ResultFolder;
import org.kemiri.sampler.Sampling;
import org.kemiri.stan.Stan;

/** A command replaces only its own model's results of its own kind, and reads every chain that a folder has. */
class OverwritingTest {
    private static final String MODEL = """
            data { real y; } parameters { real m; } model { m ~ normal(0, 1); y ~ normal(m, 1); }
            generated quantities { real log_lik = normal_lpdf(y | m, 1); }
            """;
    private static final String BENCH = "--seeds 2 --draws 20 --invariance-draws 0 --simulations 0";

    @TempDir
    Path root;

    @BeforeEach
    void writeModels() throws IOException {
        Files.writeString(root.resolve("one.stan"), MODEL);
        Files.writeString(root.resolve("two.stan"), MODEL);
        Files.writeString(Files.createDirectory(root.resolve("b")).resolve("one.stan"), MODEL.replace("0, 1", "0, 2"));
        Files.writeString(root.resolve("d.json"), "{\"y\": 0.5}");
    }

    /** {@code @} stands for the scratch folder. */
    private Outcome run(String command) {
        String data = command.contains(".stan") && !command.contains("--data") ? " --data @d.json" : "";
        return Outcome.kemiri(Stream.of((command + data).split(" "))
                .map(word -> word.replace("@", root + "/"))
                .toArray());
    }

    private void assertRuns(String command) {
        Outcome outcome = run(command);
        assertThat(outcome.status()).as(outcome.err()).isIn(0, 1, 3);
    }

    private Map<Path, String> results() throws IOException {
        Map<Path, String> results = new TreeMap<>();
        try (Stream<Path> files = Files.walk(root.resolve("out"))) {
            for (Path file : files.filter(Files::isRegularFile).toList())
                results.put(file, Files.readString(file, StandardCharsets.ISO_8859_1));
        }
        results.remove(root.resolve("out/.kemiri-lock"));
        return results;
    }

    private void assertNeedsOverwrite(String command, String reason) throws IOException {
        Map<Path, String> before = results();
        Outcome refused = run(command);
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains(reason, "--overwrite");
        assertThat(results()).isEqualTo(before);
        assertRuns(command + " --overwrite");
        assertThat(results()).isNotEqualTo(before);
        assertRuns(command);
    }

    @ParameterizedTest
    @CsvSource({
        "sample @one.stan, simulate @two.stan, a fit of one",
        "sample @one.stan, simulate @one.stan, a fit of one",
        "sample @one.stan, sample @two.stan, a fit of one",
        "sample @one.stan, sample @b/one.stan, another model that is also named one",
        "sample @one.stan, generate @one.stan --fit @fit, a fit of one",
        "sample @one.stan, score @one.stan --fit @fit, a fit of one",
        "simulate @one.stan, sample @one.stan, simulations of one",
        "generate @one.stan --fit @fit, simulate @one.stan, generated quantities of one",
        "score @one.stan --fit @fit, sample @one.stan, scores of one",
        "optimize @one.stan, optimize @two.stan, the mode of one",
        "optimize @one.stan, optimize @b/one.stan, also named one",
        "predictive @one.stan, predictive @two.stan, a prior predictive check of one",
        "predictive @one.stan --fit @fit, predictive @one.stan, a posterior predictive check of one",
        "sbc @one.stan --quick, sample @one.stan --report, report.html",
        "sbc @one.stan --quick, summary @fit --report, report.html",
        "sample @two.stan --report, summary @fit --report, report.html",
        "sbc @one.stan --replay 1, sbc @two.stan --replay 1, a replay of one",
        "bench banana " + BENCH + ", bench wall " + BENCH + ", a bench of banana"
    })
    void otherResultsNeedOverwrite(String first, String second, String reason) throws IOException {
        assertRuns("sample @one.stan --draws 50 --out @fit");
        assertRuns(first + " --out @out");
        assertNeedsOverwrite(second + " --out @out", reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"sample @one.stan --report", "simulate @one.stan", "optimize @one.stan", "predictive @one.stan"})
    void anEditedModelReplacesItsOwnResults(String command) throws IOException {
        assertRuns(command + " --out @out");
        Map<Path, String> before = results();
        Files.writeString(
                root.resolve("one.stan"), MODEL.replaceAll("\\bm\\b", "mu").replace("0, 1", "0, 3"));
        assertRuns(command.replace("@one", "@b/../one") + " --out @out");
        assertThat(results()).isNotEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({
        "draws_7.csv, sample @one.stan",
        "elpd.json, sample @one.stan",
        "report.html, sample @one.stan --report",
        "mode.json, optimize @one.stan",
        "predictive.html, predictive @one.stan"
    })
    void filesOfUnknownOriginNeedOverwrite(String name, String command) throws IOException {
        Files.writeString(Files.createDirectory(root.resolve("out")).resolve(name), "a,b\n1,2\n");
        assertNeedsOverwrite(command + " --out @out", name);
    }

    @Test
    void resultsOfTheFirstReleaseAreKnownByNameAndKind() throws IOException {
        String line = ReleasedFilesTest.RELEASED.resolve("line.stan") + " --data "
                + ReleasedFilesTest.RELEASED.resolve("line.json");
        ReleasedFilesTest.copy("fit", root.resolve("out"));
        assertThat(run("sample @one.stan --out @out").err()).contains("holds a fit of line");
        assertThat(run("simulate " + line + " --out @out").err()).contains("holds a fit of line");
        assertRuns("sample " + line + " --out @out");
        ReleasedFilesTest.copy("scores", root.resolve("scores"));
        assertThat(run("sample " + line + " --out @scores").err()).contains("holds scores of line");
        assertRuns("score " + line + " --fit @out --out @scores");
    }

    @Test
    void theDrawsOfAnInterruptedFitAreResultsToo() throws IOException {
        assertRuns("sample @one.stan --chains 1 --no-loo --out @out");
        Files.move(root.resolve("out/draws_1.csv"), root.resolve("out/draws_1.csv.partial"));
        assertNeedsOverwrite("simulate @two.stan --out @out", "a fit of one");
    }

    @Test
    void javaRefusesToo() {
        Posterior one = Stan.parse(MODEL).compile().bind(Values.empty().with("y", 1));
        Posterior two = Stan.parse(MODEL.replace("0, 1", "0, 2")).compile().bind(one.data());
        Sampling brief = Sampling.defaults().withDraws(10);
        DrawFiles.sample(brief, one, root, false);
        DrawFiles.sample(brief, one, root, false);
        assertThatThrownBy(() -> DrawFiles.sample(brief, two, root, false)).hasMessageContaining("overwriting()");
        DrawFiles.sample(brief.withChains(1), two, ResultFolder.at(root).overwriting(), false);
        assertThat(SavedFit.open(List.of(root)).chains()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void aMissingChainHidesNoOther(int missing) throws IOException {
        assertRuns("sample @one.stan --draws 50 --out @out");
        Files.delete(root.resolve("out/draws_" + missing + ".csv"));
        Files.writeString(root.resolve("out/data.csv"), "y\n1\n");
        assertThat(run("summary @out").out()).contains("3 chains of 50 draws");
        assertThat(run("generate @one.stan --fit @out --out @more").out()).contains("3 chains of 50 draws");
        assertRuns("sample @one.stan --chains 1 --draws 50 --out @out");
        assertThat(results().keySet())
                .filteredOn(file -> file.toString().contains("draws_"))
                .hasSize(1);
    }
}
