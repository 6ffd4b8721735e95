package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.io.draws.SavedFit;

/** The commands that run a fit on other rows than its own. */
class NewRowsTest {
    private static final String CENTRED = """
            data { int N; vector[N] x; vector[N] y; }
            transformed data { vector[N] xc = x - %s; }
            parameters { real a; real b; }
            model { a ~ normal(0, 100); b ~ normal(0, 10); y ~ normal(a + b * xc, 1); }
            generated quantities { vector[N] mu = a + b * xc; }
            """;

    @TempDir
    Path root;

    private void write(String name, String text) throws IOException {
        Files.writeString(root.resolve(name), text);
    }

    /** {@code @} stands for the scratch folder. */
    private Outcome run(String command) {
        return Outcome.kemiri(Stream.of(command.split(" "))
                .map(word -> word.replace("@", root + "/"))
                .toArray());
    }

    private void assertRuns(String command) {
        Outcome outcome = run(command);
        assertThat(outcome.status()).as(outcome.err()).isIn(0, 3);
    }

    private double mean(String folder, String column) {
        return DoubleStream.of(SavedFit.open(List.of(root.resolve(folder)))
                        .columns(List.of(column))
                        .get(0))
                .average()
                .orElseThrow();
    }

    private void writeLine() throws IOException {
        write(
                "train.csv",
                IntStream.rangeClosed(1, 10)
                        .mapToObj(x -> x + "," + 2 * x + "\n")
                        .collect(Collectors.joining("", "x,y\n", "")));
        write("test.csv", "x,y\n9,18\n10,20\n");
        write("next.csv", "x\n20\n");
    }

    @Test
    void generateMatchesGroupsByLabel() throws IOException {
        write("m.stan", """
                data { int N; int J; array[N] int<lower=1, upper=J> city; vector[N] y; }
                parameters { vector[J] a; }
                model { a ~ normal(0, 100); y ~ normal(a[city], 1); }
                generated quantities { vector[N] forecast = a[city]; }
                """);
        write("old.csv", "city,y\nlima,10\noslo,20\nrome,30\n");
        write("new.csv", "city,y\noslo,0\nrome,0\nzug,0\n");
        assertRuns("sample @m.stan --data @old.csv --out @fit");
        assertThat(run("generate @m.stan --data @new.csv --fit @fit --out @next")
                        .err())
                .contains("Wrote")
                .doesNotContain("1 = oslo");
        assertThat(mean("next", "forecast[1]"))
                .isEqualTo(mean("fit", "a[oslo]"))
                .isCloseTo(20, within(0.2));
        assertThat(mean("next", "forecast[2]")).isEqualTo(mean("fit", "a[rome]"));
        assertThat(mean("next", "forecast[3]")).isCloseTo(0, within(8.0));
        assertThat(run("generate @m.stan --data @new.csv --fit @fit --out @next --strict")
                        .err())
                .contains("the fit never saw zug");

        write("slip.csv", "city,y\nRome,0\n");
        write("slip.json", "{\"city\": [\"oslo\", \"rome.\"], \"y\": [0, 0]}");
        for (String command : List.of(
                "generate @m.stan --fit @fit --out @next --data @slip.csv",
                "score @m.stan --fit @fit --data @old.csv --held-out @slip.json")) {
            assertThat(run(command).err()).contains("along J is nearly the fit's 'rome'");
        }

        Files.delete(root.resolve("fit/fitted.bin"));
        assertThat(run("generate @m.stan --data @new.csv --fit @fit --out @next")
                        .status())
                .isEqualTo(2);
        assertRuns("generate @m.stan --data @old.csv --fit @fit --out @next");
    }

    @Test
    void scoreAndGenerateKeepTheFittedMean() throws IOException {
        writeLine();
        write("m.stan", CENTRED.formatted("mean(x)"));
        write("fixed.stan", CENTRED.formatted("5.5"));
        List<String> scores = new ArrayList<>();
        for (String model : List.of("m", "fixed")) {
            assertRuns("sample @%1$s.stan --data @train.csv --out @%1$s".formatted(model));
            scores.add(run("score @%1$s.stan --data @train.csv --fit @%1$s --held-out @test.csv".formatted(model))
                    .out());
        }
        assertThat(scores.get(0)).isEqualTo(scores.get(1)).contains("-2.1");

        write("bare.stan", CENTRED.formatted("mean(x)").replaceAll("model \\{.*\n", ""));
        for (String model : List.of("m", "bare")) {
            assertRuns("generate @%1$s.stan --data @next.csv --fit @m --out @%1$s-next".formatted(model));
            assertThat(mean(model + "-next", "mu[1]")).isCloseTo(mean("m", "a") + 14.5 * mean("m", "b"), within(1e-9));
        }

        Files.delete(root.resolve("m/fitted.bin"));
        assertThat(run("generate @m.stan --data @test.csv --fit @m --out @m-next")
                        .err())
                .contains("what the summaries of the rows were");
    }

    @Test
    void compareSaysHowToScoreAFitWithNoLogLik() throws IOException {
        writeLine();
        write("m.stan", CENTRED.formatted("5.5"));
        assertRuns("sample @m.stan --data @train.csv --out @plain --draws 100");
        assertRuns("sample @m.stan --data @train.csv --out @scored --draws 100 --loo");
        assertThat(run("compare @plain @scored").err()).contains("with --loo", "kemiri score --out");
        assertRuns("score @m.stan --data @train.csv --fit @plain --out @scores");
        assertRuns("compare @scores @scored");
    }

    @Test
    void generateKeepsAJavaModelsFittedMean() throws IOException {
        writeLine();
        write("Line.java", """
                import org.kemiri.*;
                public class Line extends Model {
                    Dim n = dim("N");
                    Vec x = data("x", n);
                    Real a = param("a", normal(0, 100)), b = param("b", normal(0, 10));
                    Vec mu = derived("mu", x.minus(x.mean()).times(b).plus(a));
                    Vec y = observe("y", n, normal(mu, 1));
                }
                """);
        assertRuns("sample @Line.java --data @train.csv --out @fit");
        assertRuns("generate @Line.java --data @test.csv --fit @fit --out @next");
        assertThat(mean("next", "mu[2]")).isCloseTo(mean("fit", "mu[10]"), within(1e-9));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            for (n in 1:K) y[n] ~ normal(mu, 1); @ '' @ false @ Only 3 of the 12 elements of y are simulated. The others, from y[4],
            for (n in 1:K) y[n] ~ normal(mu, 1); @ '' @ true @ Only 3 of the 12
            y[2:N] ~ normal(mu * y[1:N - 1], 1); @ '' @ true @ Only 11 of the 12
            y ~ normal(mu, 1); @ 'vector[N] y_rep = y; y_rep[N] = normal_rng(mu, 1);' @ true @ Only 1 of the 12
            """)
    void predictiveLeavesOutWhatIsOnlyCopied(String model, String generated, boolean isFitted, String note)
            throws IOException {
        write(
                "m.stan",
                "data { int N; int K; vector[N] y; } parameters { real mu; } model { mu ~ normal(0, 2); %s } generated quantities { %s }"
                        .formatted(model, generated));
        write("d.json", "{\"N\": 12, \"K\": 3, \"y\": [-0.6, 0.2, 0.9, 48, 51, 55, 47, 120, 53, 49, 52, 50]}");
        assertRuns("sample @m.stan --data @d.json --out @fit --draws 200");
        String out = run("predictive @m.stan --data @d.json --out @page" + (isFitted ? " --fit @fit" : ""))
                .out();
        assertThat(out).contains(note);
        assertThat(root.resolve("page/predictive.html")).content().contains(note.substring(0, 12));
        if (model.contains("K")) {
            assertThat(out).containsPattern("max of y +0.9");
        }
    }

    @Test
    void generateGoesOnFromAHiddenChainAndAsksForTheRowsOfAProcess() throws IOException {
        String model = """
                import org.kemiri.*;
                public class %s extends Model {
                    final Dim n = dim("N");
                    final Vec x = data("x", n);
                    final Real sd = param("sd", lognormal(0, 0.1));
                    %s
                }""";
        write("Chain.java", model.formatted("Chain", """
                final Ints on = param("on", n, markov(bernoulli(0.001), last -> bernoulli(where(last, 1, 0.001))));
                final Vec y = observe("y", n, normal(where(on, x.times(2), 0), sd));"""));
        write("Curve.java", model.formatted("Curve", """
                final Vec y = observe("y", n, gaussianProcess(constant(0), x, matern52(constant(20), constant(50)), sd));"""));
        writeLine();
        assertRuns("sample @Chain.java --data @train.csv --chains 1 --draws 100 --out @chain");
        assertRuns("generate @Chain.java --data @next.csv --fit @chain --out @ahead");
        assertThat(mean("ahead", "on[1]")).isOne();

        write("between.csv", "x\n5.5\n");
        assertRuns("sample @Curve.java --data @train.csv --chains 1 --draws 100 --out @curve");
        assertThat(root.resolve("curve/fitted.bin")).doesNotExist();
        String generate = "generate @Curve.java --data @between.csv --fit @curve --out @middle";
        assertThat(run(generate).err()).contains("Give the data of the fit with --fitted-data");
        assertRuns(generate + " --fitted-data @train.csv");
        assertThat(mean("middle", "y[1]")).isBetween(10.0, 12.0);
    }
}
