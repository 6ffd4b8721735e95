package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.kemiri.cli.Outcome.kemiri;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Labels, ids and dropped rows, from the file to the estimate. */
class TableCommandsTest {
    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static double estimate(Outcome outcome, String name) {
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome.out()
                .lines()
                .map(line -> line.split(" +"))
                .filter(words -> words[0].equals(name))
                .mapToDouble(words -> Double.parseDouble(words[1]))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void wordsInTheirOrderGiveWhatTheirCodesGive() throws IOException, URISyntaxException {
        Path model = Path.of(getClass().getResource("ordinal/m.stan").toURI());
        Path words = model.resolveSibling("words.csv");
        Path codes = write(
                "codes.csv",
                Files.readString(words)
                        .replace("low", "1")
                        .replace("medium", "2")
                        .replace("high", "3"));
        Outcome asked = kemiri("optimize", model, "--data", words);
        assertThat(asked.status()).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(asked.err()).contains("--order pain=");
        double slope = estimate(kemiri("optimize", model, "--data", words, "--order", "pain=low,medium,high"), "b");
        assertThat(slope)
                .isCloseTo(estimate(kemiri("optimize", model, "--data", codes), "b"), within(1e-3))
                .isCloseTo(2.1, within(0.1));
        assertThat(kemiri("optimize", model, "--data", words, "--order", "ache=low")
                        .err())
                .contains("reads no such column");
    }

    @Test
    void twoShopsAreTwoGroups() throws IOException {
        Path model = write("m.stan", """
                data { int N; int J; array[N] int<lower=1, upper=J> shop; vector[N] y; }
                parameters { vector[J] a; }
                model { a ~ normal(0, 10); y ~ normal(a[shop], 1); }
                generated quantities { real average = mean(a); }
                """);
        Path data = write("d.csv", "shop,y\n101,10\n205,12\n");
        assertThat(estimate(kemiri("optimize", model, "--data", data), "average"))
                .isCloseTo(11 / 1.01, within(1e-2));
    }

    @Test
    void newRowsIdsAreNotTakenForPositions() throws IOException {
        Path model = write("m.stan", """
                data { int N; int J; array[N] int<lower=1, upper=J> shop; vector[N] y; }
                parameters { vector[J] a; }
                model { a ~ normal(0, 100); y ~ normal(a[shop], 1); }
                generated quantities { vector[N] mu = a[shop]; }
                """);
        Path data = write("d.csv", "shop,y\n0,0\n1,20\n2,40\n");
        Path fit = folder.resolve("fit");
        kemiri("sample", model, "--data", data, "--out", fit, "--seed", 1);
        Path held = write("held.csv", "shop,y\n1,20\n2,40\n");
        Outcome score = kemiri("score", model, "--data", data, "--fit", fit, "--held-out", held);
        Matcher elpd = Pattern.compile("-\\d+\\.\\d+").matcher(score.out());
        assertThat(elpd.find()).as(score.err()).isTrue();
        // Each row is at the mean of a normal with variance 2.
        assertThat(Double.parseDouble(elpd.group())).isCloseTo(-Math.log(4 * Math.PI), within(0.2));
        Path out = folder.resolve("new");
        Outcome generated = kemiri("generate", model, "--data", held, "--fit", fit, "--out", out);
        assertThat(generated.status()).as(generated.err()).isZero();
        assertThat(estimate(kemiri("summary", out), "mu[1]")).isCloseTo(20, within(0.2));
    }

    @Test
    void droppingKeepsTwoTablesPaired() throws IOException {
        Path model = write("m.stan", """
                data { int N; vector[N] x; vector[N] y; }
                parameters { real b; }
                model { y ~ normal(b * x, 1); }
                """);
        Path x = write("x.csv", "id,x\n1,1\n2,NA\n3,3\n4,4\n5,5\n");
        Path y = write("y.csv", "id,y\n1,10\n2,20\n3,30\n4,40\n5,NA\n");
        assertThat(estimate(kemiri("optimize", model, "--data", x, "--data", y, "--drop-incomplete"), "b"))
                .isCloseTo(10, within(1e-3));
    }
}
