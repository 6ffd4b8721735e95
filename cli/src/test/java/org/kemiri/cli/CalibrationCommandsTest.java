package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code sbc}, {@code check} and {@code confidence} on Stan programs. A run of a right model fails for 1 seed in 100. */
class CalibrationCommandsTest {
    private static final String MODEL = """
            data { int N; int use; vector[N] y; }
            parameters { real mu; }
            model {
              mu ~ normal(0, 1);
              for (n in 1:use) y[n] ~ normal(mu, 1);
            }
            generated quantities {
              int rising = mu > 0;
              real y_rep = normal_rng(mu, 1);
            }
            """;
    private static final String GENERATOR = """
            data { int N; }
            generated quantities {
              real mu_sim = normal_rng(0, 1);
              vector[N] y_sim;
              for (n in 1:N) y_sim[n] = normal_rng(mu_sim, 1);
            }
            """;

    @TempDir
    Path folder;

    private String output = "";

    @BeforeEach
    void writePrograms() throws IOException {
        write("model.stan", MODEL);
        write("generator.stan", GENERATOR);
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    /** A word that starts with {@code @} is a file in the folder. */
    private int kemiri(String line) {
        StringWriter text = new StringWriter();
        String[] args = Arrays.stream(line.split(" "))
                .map(word ->
                        word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
                .toArray(String[]::new);
        int status = Main.run(new PrintWriter(text), new PrintWriter(text), args);
        output = text.toString();
        return status;
    }

    private void assertExit(int status, String line, String... texts) {
        int actual = kemiri(line);
        assertThat(actual).as(output).isEqualTo(status);
        for (String text : texts) assertThat(output).contains(text);
    }

    private static String sbc(int use) {
        return "sbc @model.stan --generator @generator.stan --set N=10 --set use=" + use;
    }

    @Test
    void aRightModelIsCalibratedAndItsRanksIgnoreTheThreads() throws IOException {
        assertExit(0, sbc(10) + " --simulations 200 --threads 1 --out @one", "density of the generator's draws");
        assertExit(0, sbc(10) + " --simulations 200 --threads 2 --out @two");
        assertThat(read("one/ranks.csv"))
                .startsWith("simulation,mu,rising,log_likelihood,prior_distance(mu)\n")
                .hasLineCount(201);
        assertThat(read("two/ranks.csv")).isEqualTo(read("one/ranks.csv"));
        assertThat(read("one/report.json")).contains("\"verdict\" : \"calibrated\"", "\"simulations\" : 200");
    }

    @Test
    void dataLeftOutAreCaughtWithNoLogLik() {
        assertExit(1, sbc(3) + " --stop-early", "stopped early", "Look for data that the model leaves out");
    }

    @Test
    void aModelThatReadsNoDataIsNeverCalibrated() {
        assertExit(1, sbc(0) + " --exclude log_likelihood --simulations 50", "does not depend on y");
        assertExit(3, sbc(0) + " --exclude log_likelihood,y --simulations 50", "does not depend on y");
    }

    @Test
    void randomTransformedDataAreDrawnAfreshForEachSimulation() throws IOException {
        write("generator.stan", """
                data { int N; }
                transformed data { real drawn = normal_rng(0, 1); }
                generated quantities {
                  real mu = drawn;
                  array[N] real y = normal_rng(rep_vector(mu, N), 1);
                }
                """);
        assertExit(0, sbc(10) + " --simulations 200");
    }

    @Test
    void anEditedIncludeIsAnotherInput() throws IOException {
        write("model.stan", MODEL.replace("mu ~ normal(0, 1);", "\n#include prior.stan\n"));
        write("prior.stan", "mu ~ normal(0, 1);");
        String run = sbc(10) + " --quick --include-path @ --out @results";
        assertExit(0, run);
        write("prior.stan", "mu ~ normal(0, 1.01);");
        assertExit(2, run, "the model changed", "--overwrite");
        assertExit(0, run + " --overwrite");
    }

    @Test
    void aReplayCanBeFittedAgainFromItsFiles() throws IOException {
        assertExit(0, sbc(10) + " --replay 7 --out @results", "Simulation 7", "rank of 99");
        assertThat(read("results/replay-7/truth.json")).contains("\"mu\"");
        assertThat(read("results/replay-7/ranked.jsonl")).hasLineCount(99);
        assertExit(0, "summary @results/replay-7", "mu", "4 chains");
        assertExit(
                0,
                "sbc @model.stan --data @results/replay-7/data.json --posterior --simulations 200",
                "posterior for the real data");
    }

    @Test
    void dataSetsFromElsewhereAreCalibratedAndABadLineIsNamed() throws IOException {
        var rng = new SplittableRandom(1);
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < 100; i++) {
            double mu = rng.nextGaussian();
            lines.append("{\"mu\": " + mu + ", \"y\": [" + rng.nextGaussian(mu, 1) + "]}\n");
        }
        write("sets.jsonl", lines.toString());
        String run = "sbc @model.stan --set N=1 --set use=1 --datasets @sets.jsonl";
        assertExit(0, run, "100 simulations");
        write("sets.jsonl", lines + "{\"mu\": 1, \"y\": [}\n");
        assertExit(2, run, "line 101");
    }

    @Test
    void javaFilesSupplyGeneratorsAndSetups() {
        String examples = "../docs/examples/";
        String linear = "sbc " + examples + "linear.stan --set N=5 --set x=[-2,-1,0,1,2] --simulations 200";
        assertExit(
                1, linear + " --generator " + examples + "WrongLinearGenerator.java", "sigma: the true value is above");
        assertExit(0, linear + " --setup " + examples + "LinearSetup.java", "alpha*beta", "turned down");
    }

    @Test
    void aGeneratorDrawsAtGivenParameters() throws IOException {
        write("truth.json", "{\"mu\": 1000}");
        write("real.json", "{\"N\": 4, \"use\": 4, \"y\": [0.1, -0.4, 1.2, 0.6]}");
        write("shifted.stan", GENERATOR.replace("rng(mu_sim, 1)", "rng(mu_sim + 9, 1)"));
        write(
                "leaky.stan",
                "data { int N; } generated quantities { real z = std_normal_rng(); real mu = z;"
                        + " array[N] real y = normal_rng(rep_vector(z, N), 1); }");
        String model = " @model.stan --data @real.json --generator ";
        assertExit(0, "simulate" + model + "@generator.stan --given @truth.json");
        assertThat(output).containsPattern("\"y\": ?\\[(99\\d|100\\d)\\.");
        assertExit(2, "simulate" + model + "@leaky.stan --given @truth.json", "made from z, which y reads too");
        assertExit(0, "predictive" + model + "@generator.stan", "Prior predictive check");
        assertExit(0, "sample @model.stan --data @real.json --out @fit");
        assertExit(0, "predictive" + model + "@generator.stan --fit @fit", "Posterior predictive check");
        assertExit(1, "predictive" + model + "@shifted.stan --fit @fit", "flagged");
        assertExit(
                0, "sbc" + model + "@generator.stan --posterior --simulations 60", "Your generator draws the new data");
        assertExit(
                1, "sbc" + model + "@shifted.stan --posterior --simulations 60", "between the model and the generator");
        write("truth.json", "{\"mu\": 0.3}");
        assertExit(0, "check" + model + "@generator.stan --truth @truth.json --up-to d");
        assertThat(output).doesNotContain("and not the generator");
    }

    @Test
    void badInputIsExplained() {
        assertExit(2, "sbc @model.stan --generator @generator.stan --set N=10", "use");
        assertExit(2, "sbc @model.stan --set N=10 --set use=5", "y is to be simulated, but must be in the data too");
        assertExit(2, sbc(10) + " --posterior", "y is missing");
        assertExit(2, sbc(10) + " --exclude mu[1,2],rising", "has no variable mu[1,2]");
        assertExit(2, sbc(10) + " --prior 1", "strictly between");
        assertExit(2, sbc(10) + " --quick --out @model.stan", "is a file");
    }

    @Test
    void theLadderStopsAtTheFirstRungThatFails() throws IOException {
        write("truth.json", "{\"mu\": 0.25}");
        String check = "check @model.stan --generator @generator.stan --simulations 200 --set N=10 --set use=";
        assertExit(0, check + "10 --truth @truth.json --set y=[0,0,0,0,0,0,0,0,0,0]", "(e) sbc        passed", "0.25");
        assertExit(1, check + "0", "(c) generator  FAILED", "does not depend on y");
        assertExit(3, check + "0 --exclude y", "next to nothing, for mu", "is unreliable");
        assertExit(1, "check @model.stan --set N=1.5 --set use=1", "(a) lint       FAILED");
    }

    @Test
    void theFirstRungTakesManyFilesAndNoData() throws IOException {
        write("unused.stan", "parameters { real a; real b; } model { a ~ normal(0, 1); }");
        write("broken.stan", "parameters { real a }");
        assertExit(0, "check --up-to a @model.stan @generator.stan");
        assertExit(1, "check --up-to lint @broken.stan @unused.stan @model.stan", "unused has", "model compiles");
        assertExit(2, "check --up-to a @missing.stan", "missing.stan");
    }

    @Test
    void confidenceEndsWithTheProbability() {
        assertExit(0, "confidence --inputs 4 --outputs 2 --passed 1", "equally likely");
        assertThat(output.lines().reduce((first, last) -> last).orElseThrow()).startsWith("0.125 ");
        assertExit(0, "confidence --inputs 2^64 --outputs 2 --passed 1e3", "10^-5.553023e18 is");
        assertExit(0, "confidence --bug-share 0.01 --passed 1000 --target 0.99", "458", "0.9999568 is");
        assertExit(0, "confidence --inputs 4 --outputs 2 --passed 3 --failed 1", "\n0 is");
        assertExit(2, "confidence --inputs 4 --passed 1", "--outputs");
    }
}
