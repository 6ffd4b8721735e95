package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.kemiri.cli.Outcome.kemiri;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.io.StanJson;
import org.kemiri.io.draws.SavedFit;
import org.kemiri.sampler.Summary;

class FittingCommandsTest {
    /** With the data below, the posterior is normal with mean 1.5 and sd 0.5. */
    private static final String MEAN = """
            data { int<lower=0> N; vector<lower=0>[N] y; }
            parameters { real mu; }
            model { mu ~ normal(0, 1); y ~ normal(mu, 1); }
            """;

    @TempDir
    Path folder;

    private Path model;
    private Path data;
    private Path fit;

    @BeforeEach
    void writeFiles() throws IOException {
        model = write("mean.stan", MEAN);
        data = write("data.json", "{\"N\": 3, \"y\": [1, 2, 3]}");
        fit = folder.resolve("new folder/fit");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private List<String> rows(int chain) throws IOException {
        return Files.readAllLines(fit.resolve("draws_" + chain + ".csv")).stream()
                .filter(line -> !line.startsWith("#"))
                .toList();
    }

    @Test
    void sampleWritesThePosteriorAndSummaryRepeatsItsTable() {
        Outcome sampled = kemiri("sample", model, "--data", data, "--out", fit, "--report");
        assertThat(sampled.status()).as(sampled.toString()).isZero();
        Summary.Row mu = SavedFit.open(List.of(fit)).summary().row("mu");
        // Five standard errors: a false alarm once in a million seeds. Without the prior the mean would be 2.
        assertThat(mu.mean()).isCloseTo(1.5, within(5 * mu.mcseMean()));
        assertThat(mu.sd()).isCloseTo(0.5, within(5 * mu.mcseSd()));
        assertThat(fit.resolve("report.html")).isNotEmptyFile();
        assertThat(kemiri("summary", fit)).isEqualTo(new Outcome(0, sampled.out(), ""));
    }

    @Test
    void threadsAndSavedWarmupChangeNoDraw() throws IOException {
        kemiri("sample", model, "--data", data, "--out", fit, "--draws", 20, "--warmup", 50, "--threads", 1);
        List<String> plain = rows(3);
        kemiri(
                "sample",
                model,
                "--data",
                data,
                "--out",
                fit,
                "--draws",
                20,
                "--warmup",
                50,
                "--threads",
                4,
                "--save-warmup");
        assertThat(rows(3)).hasSize(1 + 50 + 20).endsWith(plain.subList(1, 21).toArray(String[]::new));
        assertThat(rows(4)).doesNotContain(plain.get(20));
    }

    @Test
    void anUntrustworthyFitExits3AndStillWritesItsDraws() throws IOException {
        Path funnel = write(
                "funnel.stan",
                "parameters { real v; vector[9] x; } model { v ~ normal(0, 3); x ~ normal(0, exp(v)); }");
        Outcome outcome = kemiri("sample", funnel, "--out", fit, "--draws", 200, "--max-depth", 6, "--sampler", "stan");
        assertThat(outcome.status()).isEqualTo(3);
        assertThat(outcome.out()).contains("should not be trusted");
        assertThat(rows(4)).hasSize(201);
        assertThat(kemiri("summary", fit).status()).isEqualTo(3);
    }

    @Test
    void samplerOptionsReachTheChain() throws IOException {
        Path metric = write("metric.json", "{\"inv_metric\": [0.125]}");
        kemiri(
                "sample",
                model,
                "--data",
                data,
                "--out",
                fit,
                "--draws",
                5,
                "--warmup",
                0,
                "--sampler",
                "nuts:adapt=none,jitter=0",
                "--step-size",
                0.25,
                "--metric-file",
                metric);
        assertThat(fit.resolve("draws_1.csv")).content().contains("# Step size = 0.25", "# 0.125\n");
        kemiri(
                "sample",
                model,
                "--data",
                data,
                "--out",
                fit,
                "--draws",
                5,
                "--sampler",
                "fixed",
                "--init",
                write("init.R", "mu <- 7"));
        assertThat(rows(1)).endsWith("0,0,7");
    }

    @Test
    void optimizeFindsTheModeAndNoticesSeveral() throws IOException {
        Outcome one = kemiri("optimize", model, "--data", data, "--set", "y=[2,4,6]", "--out", fit);
        assertThat(one.status()).isZero();
        assertThat(one.out()).contains("8 of 8 starts");
        assertThat(StanJson.read(fit.resolve("mode.json")).get("mu").get(0)).isCloseTo(3, within(1e-6));
        Path twin = write("twin.stan", "parameters { real x; } model { target += -square(x * x - 1) + 0.3 * x; }");
        Outcome two = kemiri("optimize", twin, "--starts", 30);
        assertThat(two.status()).isEqualTo(3);
        assertThat(two.out()).contains("several modes");
    }

    @Test
    void generateRunsANewBlockOnSavedDraws() throws IOException {
        kemiri("sample", model, "--data", data, "--out", fit, "--save-warmup");
        Path more = write("more.stan", MEAN + "generated quantities { real twice = 2 * mu; }");
        Path out = folder.resolve("more");
        assertThat(kemiri("generate", more, "--data", data, "--fit", fit, "--out", out)
                        .out())
                .contains("twice");
        double[] mu = SavedFit.open(List.of(fit)).columns(List.of("mu")).get(0);
        assertThat(SavedFit.open(List.of(out)).columns(List.of("twice")).get(0))
                .containsExactly(Arrays.stream(mu).map(x -> 2 * x).toArray());
        assertThat(kemiri("generate", more, "--data", data, "--fit", fit, "--out", fit)
                        .err())
                .contains("holds the fit itself");
        Path other = write("other.stan", MEAN.replace("mu", "nu"));
        assertThat(kemiri("generate", other, "--data", data, "--fit", fit, "--out", out)
                        .err())
                .contains("no column for the parameter nu");
    }

    @Test
    void simulateDrawsFromThePriorOrAtGivenValues() throws IOException {
        Path free = write("free.stan", MEAN.replace("<lower=0>[N]", "[N]"));
        Outcome one = kemiri("simulate", free, "--set", "N=2", "--given", write("truth.json", "{\"mu\": 100}"));
        assertThat(DoubleStream.of(StanJson.parse(one.out(), "out").get("y").toDoubles()))
                .hasSize(2)
                .allMatch(y -> Math.abs(y - 100) < 6);
        assertThat(kemiri("optimize", free, "--data", write("fake.json", one.out()))
                        .status())
                .isZero();
        assertThat(kemiri("simulate", free, "--set", "N=2", "--out", fit).status())
                .isZero();
        Summary.Row y = SavedFit.open(List.of(fit)).summary().row("y[2]");
        // Were mu held fixed, the sd would be 1.
        assertThat(y.sd()).isCloseTo(Math.sqrt(2), within(5 * y.mcseSd()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            sample @none.stan                                   | no such file
            sample @none.java                                   | no such file
            sample @data.json                                   | ends in .stan or .java
            sample @mean.stan --data @none.json                 | no such file
            sample @mean.stan                                   | is missing
            sample @mean.stan --data @data.json --set N=4       | 4
            sample @mean.stan --data @data.json --set n=4       | no data of that name
            sample @mean.stan --data @data.json --set N=four    | 'four'
            sample @mean.stan --set N=1 --set y=[-1]            | y[1] is -1
            sample @mean.stan --data @data.json --chains 0      | 1 or more
            sample @mean.stan --data @data.json --sampler gibbs | the samplers are
            sample @mean.stan --data @data.json --out @mean.stan| not a folder
            sample @mean.stan --data @data.json --draw 5        | --draws
            smaple                                              | sample
            summary @none.csv                                   | no such file
            summary @mean.stan                                  | mean.stan
            build @mean.stan --out @mean.stan                   | not a compiled model
            cmdstan-home @                                      | did not write
            """)
    void badInputExits2WithAMessageAndNoTrace(String command, String message) {
        Outcome outcome = kemiri(Stream.of(command.split(" "))
                .map(word -> word.replace("@", folder + "/"))
                .toArray());
        assertThat(outcome.status()).as(outcome.toString()).isEqualTo(2);
        assertThat(outcome.err()).startsWith("error: ").contains(message).doesNotContain("\tat ");
        assertThat(outcome.out()).isEmpty();
        assertThat(model).hasContent(MEAN);
    }

    @Test
    void everyCommandHasHelpWithAnExample() {
        for (var command : Commands.forArguments().getSubcommands().values()) {
            String name = command.getCommandName();
            Outcome help = kemiri(name, "--help");
            assertThat(help.status()).isZero();
            assertThat(help.out()).contains("Example", "kemiri " + name);
            assertThat(kemiri("completion").out()).contains(name);
        }
        assertThat(kemiri("--version").out()).startsWith("Kemiri ");
    }
}
