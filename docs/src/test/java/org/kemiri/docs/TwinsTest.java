package org.kemiri.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.kemiri.LogDensity;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.io.DataFiles;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Sampling;
import org.kemiri.stan.Stan;

/** Holds the larger Java examples against Stan programs and generators that were written separately. */
class TwinsTest {
    private static final Path TWINS =
            Path.of("src", "test", "resources", "twins").toAbsolutePath();

    static List<String> examples() {
        return List.of("MarketingMix", "Regimes", "Occupancy", "Churn", "Smooth", "Kinetics");
    }

    private static String stem(String example) {
        return example.toLowerCase(Locale.ROOT);
    }

    @ParameterizedTest
    @MethodSource("examples")
    void theDensityIsThatOfTheStanTwin(String example) throws Exception {
        Values data = DataFiles.read(Examples.FOLDER.resolve(stem(example) + ".json"));
        Posterior java = Examples.model(example).compile().bind(data);
        LogDensity own = java.newDensity();
        LogDensity twin = Stan.load(TWINS.resolve(stem(example) + ".stan"))
                .compile()
                .bind(data)
                .newDensity();
        double[] gradient = new double[java.dimension()];
        double[] expected = new double[java.dimension()];
        double[] gaps = new double[3];
        for (int i = 0; i < gaps.length; i++) {
            double[] position =
                    new SplittableRandom(i).doubles(java.dimension(), -1, 1).toArray();
            gaps[i] = own.evaluate(position, gradient) - twin.evaluate(position, expected);
            assertThat(gaps[i]).isFinite().isCloseTo(gaps[0], within(1e-8));
            assertThat(gradient).containsExactly(expected, within(1e-7));
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"MarketingMix,sales", "Regimes,y", "Occupancy,seen", "Churn,stay", "Smooth,use", "Kinetics,level"})
    void aSavedFitPredictsAndScoresAsTheOriginalDoes(String example, String outcome, @TempDir Path folder)
            throws Exception {
        Values data = DataFiles.read(Examples.FOLDER.resolve(stem(example) + ".json"));
        Program program = Examples.model(example).compile();
        Fit fit = Sampling.defaults().withChains(1).withDraws(200).withSeed(1).run(program.bind(data));
        fit.save(folder.resolve("fit"));
        Fit loaded = Fit.load(folder.resolve("fit"), Examples.model(example).compile());
        Values rows = data.without(outcome);
        assertThat(loaded.predict(rows, new SplittableRandom(1)).vec(outcome).means())
                .hasSize(data.get(outcome).length())
                .doesNotContain(Double.NaN)
                .isEqualTo(
                        fit.predict(rows, new SplittableRandom(1)).vec(outcome).means());
        assertThat(loaded.model().logLikelihood(data, new SplittableRandom(1)).predictiveDensity())
                .hasToString(fit.model()
                        .logLikelihood(data, new SplittableRandom(1))
                        .predictiveDensity()
                        .toString());
        assertThat(fit.loo().toString()).contains("over " + data.get(outcome).length() + " observations");
    }

    private static Terminal.Result run(String command, String example, String model, Path folder) throws IOException {
        return Terminal.withCopyOf(Examples.FOLDER, folder)
                .run("kemiri " + command + " " + model + " --data " + stem(example) + ".json --seed 1 --generator "
                        + TWINS.resolve(stem(example) + "_generator.stan"));
    }

    /** Each case raises a false alarm for 1 seed in 100. The run includes the audit. */
    @Tag("slow")
    @ParameterizedTest
    @MethodSource("examples")
    void itIsCalibratedAgainstItsGenerator(String example, @TempDir Path folder) throws IOException {
        Terminal.Result result = run("sbc --simulations 200", example, example + ".java", folder);
        assertThat(result.status()).as(result.text()).isZero();
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MarketingMix | last.times(decay)     | last.times(decay.square())  | 9
            Regimes      | markov(first, moves)  | categorical(first)          | 13
            Occupancy    | .invLogit(), 0)       | .phi(), 0)                  | 12
            Churn        | tail.plus(1)          | tail.plus(1.2)              | 12
            Smooth       | 365.25                | 350                         | 11
            Kinetics     | y.at(1).times(back)   | y.at(1).times(out)          | 16
            """)
    void theAuditFindsASlip(String example, String right, String wrong, int line, @TempDir Path folder)
            throws IOException {
        String source = Files.readString(Examples.FOLDER.resolve(example + ".java"));
        Files.writeString(
                folder.resolve("Slip.java"), source.replace(right, wrong).replace(example, "Slip"));
        Terminal.Result result = run("audit", example, "Slip.java", folder);
        assertThat(result.status()).as(result.text()).isOne();
        assertThat(result.text()).contains("Slip.java:" + line);
    }
}
