package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.kemiri.cli.Outcome.kemiri;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.Model;
import org.kemiri.Program;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Sampling;
import org.kemiri.sbc.study.Decision;
import org.kemiri.sbc.study.Design;
import org.kemiri.sbc.study.DesignReport;
import org.kemiri.sbc.study.DesignReport.Figure;

/** Figures are held to 4 standard errors of their closed forms: a false alarm for one seed in 15,000 each. */
class DesignTest {
    private static final NormalDistribution NORMAL = new NormalDistribution();
    private static final double Z95 = NORMAL.inverseCumulativeProbability(0.95);
    private static final double WIDTH = 2 * NORMAL.inverseCumulativeProbability(0.975);
    private static final Decision POSITIVE = Decision.parse("mu > 0");

    @TempDir
    Path folder;

    private static void assertNear(Figure figure, double exact) {
        assertThat(figure.value()).isCloseTo(exact, within(4 * figure.standardError()));
    }

    private Design mean(Decision decision) {
        return Design.of(Stan.compile(folder, Stan.MEAN), Values.empty(), decision)
                .withThreads(1);
    }

    /** The posterior mean is the sum of the data over N + 1, and must pass 1.645 / sqrt(N + 1). */
    private static double power(double n, double mean, double sd) {
        return NORMAL.cumulativeProbability((n * mean - Z95 * Math.sqrt(n + 1)) / Math.sqrt(n + n * n * sd * sd));
    }

    @Test
    void matchesTheNormalMeanUnderItsPrior() {
        for (DesignReport.Row row : mean(POSITIVE).varying("N", 2, 50).run().rows()) {
            double n = row.setting().get(0);
            assertNear(row.assurance(), power(n, 0, 1));
            assertThat(row.width().value()).isCloseTo(WIDTH / Math.sqrt(n + 1), withinPercentage(1));
        }
    }

    @Test
    void matchesTheErrorsOfSignAndSizeOfASmallEffect() {
        DesignReport.Row row = mean(Decision.parse("mu != 0").withProbability(0.9))
                .varying("N", 8)
                .withTruth(Values.empty().with("mu", 0.1))
                .withSimulations(2000)
                .run()
                .rows()
                .get(0);
        double above = (Z95 * 3 - 0.8) / Math.sqrt(8);
        double below = (Z95 * 3 + 0.8) / Math.sqrt(8);
        double right = NORMAL.cumulativeProbability(-above);
        double wrong = NORMAL.cumulativeProbability(-below);
        double size = 0.8 * (right - wrong) + Math.sqrt(8) * (NORMAL.density(above) + NORMAL.density(below));
        assertNear(row.assurance(), right + wrong);
        assertNear(row.wrong(), wrong / (right + wrong));
        assertNear(row.exaggeration(), size / 9 / (right + wrong) / 0.1);
    }

    @Test
    @Tag("slow")
    void findsTheLeastSizeBeyondThoseAskedFor() {
        Design design = mean(POSITIVE).varying("N", 10, 20).withTarget(0.8);
        DesignReport report = design.withTruth(Values.empty().with("mu", 0.3)).run();
        assertThat(power(report.least().get(0).value(), 0.3, 0)).isCloseTo(0.8, within(0.05));
        assertThat(design.run().least().get(0).sentence()).contains("No N up to 20", "more data will not help");
    }

    @Test
    @Tag("slow")
    void takesTruthsFromAFitOrAGenerator() {
        Program program = Stan.compile(folder, Stan.MEAN);
        Values pilot = Values.empty().with("N", 8).with("y", new double[] {0, 1, 0, 1, 0, 1, 0, 1});
        Fit fit = Sampling.defaults().run(program.bind(pilot));
        Design design = Design.of(program, pilot, POSITIVE).varying("N", 30);
        assertNear(design.withTruthFrom(fit.draws()).run().rows().get(0).assurance(), power(30, 4 / 9.0, 1 / 3.0));
        DesignReport generated = design.withGenerator((given, rng) -> Values.empty()
                        .with("mu", 0.2)
                        .with("y_sim", Stan.normals((int) given.get("N").get(0), 0.2, 1, rng.nextLong())))
                .run();
        assertNear(generated.rows().get(0).assurance(), power(30, 0.2, 0));
    }

    /** An effect that is exactly 0 or close to 10. */
    static final class Switch extends Model {
        final Real on = param("on", bernoulli(0.01));
        final Real size = param("size", normal(10, 0.1));
        final Real effect = derived("effect", size.times(on));
        final Real y = observe("y", normal(effect, 0.5));
    }

    /** The data leave no doubt, so the pilot's switch is that of every simulation. */
    @ParameterizedTest
    @CsvSource({
        "0, effect != 0, 0",
        "0, 0 <= effect <= 0, 1",
        "10, effect != 0, 1",
        "10, on >= 1, 1",
        "10, on > 1, 0",
        "10, 1 >= on, 1"
    })
    void aDiscreteTruthComesFromTheFitAndMayEqualALimit(double y, String claim, double assurance) {
        Program program = new Switch().compile();
        Values pilot = Values.empty().with("y", y);
        Fit fit = Sampling.defaults().withChains(1).withDraws(100).run(program.bind(pilot));
        DesignReport.Row row = Design.of(program, pilot, Decision.parse(claim))
                .withTruthFrom(fit.draws())
                .withSimulations(4)
                .withThreads(1)
                .run()
                .rows()
                .get(0);
        assertThat(row.assurance().value()).isEqualTo(assurance);
        assertThat(row.wrong().value()).isEqualByComparingTo(assurance == 0 ? Double.NaN : 0);
    }

    /** The width is known exactly if each group keeps its rows, and each row its arm. */
    @Test
    void resamplesGroupsWithTheirRowsAndKeepsArmsBalanced() {
        var java = new CrossValidationTest.Groups();
        int[] groups = IntStream.range(0, 12).map(i -> i % 3).toArray();
        DesignReport report = Design.of(java.compile(), Values.empty().with(java.group, groups), POSITIVE)
                .varying("J", 2, 10)
                .withSimulations(40)
                .run();
        for (DesignReport.Row row : report.rows()) {
            assertThat(row.width().value())
                    .isCloseTo(WIDTH / Math.sqrt(0.25 + row.setting().get(0) / 4.25), withinPercentage(4));
        }
        Program arms = Stan.compile(folder, """
                data { int N; vector[N] treated, y; }
                parameters { real mu; }
                model { mu ~ normal(0, 10); y ~ normal(mu * treated, 1); }""");
        double[] treated =
                IntStream.range(0, 100).mapToDouble(i -> i < 25 ? 1 : 0).toArray();
        Design few = Design.of(arms, Values.empty().with("N", 100).with("treated", treated), POSITIVE)
                .varying("N", 4);
        assertThat(few.withSimulations(40).run().rows().get(0).width().value())
                .isCloseTo(WIDTH / Math.sqrt(1.01), withinPercentage(4));
    }

    @Test
    @Tag("slow")
    void variesOneElementAndRefusesAnImpossibleTruth() {
        Program program = Stan.compile(folder, """
                data { int N; vector[N] y; }
                parameters { vector[2] b; real<lower=0> unused; }
                model { b ~ normal(0, 1); unused ~ lognormal(0, 1); y ~ normal(b[2], 1); }""");
        Design design = Design.of(program, Values.empty().with("N", 20), Decision.parse("b[2] > 0"))
                .varying("b[2]", 0.4)
                .withSimulations(200);
        Values truth = Values.empty().with("b", new double[] {0, -1});
        assertNear(design.withTruth(truth).run().rows().get(0).assurance(), power(20, 0.4, 0));
        assertThatThrownBy(design::run).hasMessageContaining("Give all of b too");
        assertThatThrownBy(design.withTruth(truth.with("unused", -1.0))::run).hasMessageContaining("at least 0");
    }

    private Outcome design(String options) {
        Path model = Stan.write(folder, "mean.stan", Stan.MEAN);
        return kemiri(Stream.concat(
                        Stream.of("design", model),
                        Arrays.stream(options.replace("DIR", folder.toString()).split(" ")))
                .toArray());
    }

    @Test
    void resumesToTheFilesOfAnUnbrokenRun() throws IOException {
        assertThat(design("--vary N=5 --decide mu>0 --simulations 10 --out DIR/a --threads 1")
                        .status())
                .isZero();
        Files.writeString(
                folder.resolve("a/design.jsonl"), Files.readString(folder.resolve("a/design.jsonl")) + "{\"task\":[5");
        for (String out : List.of("a", "b")) {
            assertThat(design("--vary N=5,9 --decide mu>0 --simulations 20 --threads 2 --out DIR/" + out)
                            .status())
                    .isZero();
        }
        assertThat(folder.resolve("a/design.csv"))
                .hasSameTextualContentAs(folder.resolve("b/design.csv"))
                .content()
                .startsWith("N,assurance,");
        assertThat(folder.resolve("a/design.jsonl")).hasSameTextualContentAs(folder.resolve("b/design.jsonl"));
        assertThat(folder.resolve("a/design.html")).content().contains("<svg", "mu&gt;0");
        assertThat(design("--vary N=5 --decide mu>1 --out DIR/a").err())
                .contains("the decision changed", "Nothing was changed");
        assertThat(design("--vary N=5 --decide mu>0 --truth mu=1 --out DIR/a").err())
                .contains("true values changed");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--vary N=5 | say what the data should show",
                "--vary N=5 --decide mu | it has no <, > or !=",
                "--vary N=5 --decide nu>0 | names nu, but a draw holds only [mu]",
                "--vary N=5 --decide 1<mu<0 | nothing lies between",
                "--vary N=5 --decide exp(mu>0 | a bracket is not closed",
                "--vary N=2.5 --decide mu>0 | it must be an integer",
                "--vary N=few --decide mu>0 | cannot read --vary",
                "--vary y=1 --decide mu>0 | not one number",
                "--set N=3 --vary M=5 --decide mu>0 | M",
                "--set N=3 --decide mu>0 --target 0.8 | a target needs a size"
            })
    void explainsBadInput(String options, String message) {
        Outcome outcome = design(options);
        assertThat(outcome.status()).as(outcome.err()).isEqualTo(2);
        assertThat(outcome.err()).contains(message);
    }
}
