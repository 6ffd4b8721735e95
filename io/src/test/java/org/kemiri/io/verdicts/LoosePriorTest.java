package org.kemiri.io.verdicts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kemiri.io.verdicts.Runs.assertMismatch;
import static org.kemiri.io.verdicts.Runs.assertRight;

import java.util.List;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.kemiri.Model;
import org.kemiri.Values;
import org.kemiri.sbc.QuantityReport;
import org.kemiri.sbc.Sbc;

/** A location with a flat prior has uniform ranks, and so has the log likelihood. */
class LoosePriorTest {
    private static final String ADVICE = "Look for a prior that is missing, or looser";

    private static final class Mean extends Model {
        Mean(double priorScale) {
            observe("y", normal(param("mu", normal(5, priorScale)), 2));
        }
    }

    private static Values mean(RandomGenerator rng) {
        double mu = rng.nextGaussian(5, 1);
        return Values.empty().with("mu", mu).with("y", rng.nextGaussian(mu, 2));
    }

    @Test
    void aLoosePriorIsFoundWithEveryKindOfGenerator() {
        List<Function<Sbc, Sbc>> generators = List.of(
                sbc -> Runs.from(sbc, "real mu = normal_rng(5, 1); real y = normal_rng(mu, 2);"),
                sbc -> sbc.withGenerator(LoosePriorTest::mean),
                sbc -> sbc.withGenerator(new Mean(1)),
                sbc -> sbc.withDatasets(Runs.datasets(LoosePriorTest::mean)));
        for (Function<Sbc, Sbc> generator : generators) {
            assertMismatch(generator.apply(Sbc.of(new Mean(100), Values.empty()).withSimulations(300)), ADVICE);
            assertRight(generator.apply(Sbc.of(new Mean(1), Values.empty()).withSimulations(300)));
        }
    }

    @Test
    void oneMissingPriorIsNamedAmongManyWeakParameters() {
        String model = """
                data { real y; vector[30] w; }
                parameters { real mu; vector[30] z; }
                model { %s z ~ std_normal(); w ~ normal(z, 3); y ~ normal(mu, 0.7); }
                """;
        String generator = """
                real mu = std_normal_rng(); real y = normal_rng(mu, 0.7);
                array[30] real z = normal_rng(zeros_vector(30), 1); array[30] real w = normal_rng(z, 3);
                """;
        assertThat(assertMismatch(Runs.of(model.formatted(""), generator)).flagged())
                .extracting(QuantityReport::name)
                .containsExactly("prior_distance(mu)");
        assertRight(Runs.of(model.formatted("mu ~ std_normal();"), generator));
    }

    @Test
    void aVectorsMissingHeavyTailedPriorIsFound() {
        String model = "data { vector[6] y; } parameters { vector[6] b; } model { %s y ~ normal(b, 0.5); }";
        String generator =
                "array[6] real b = student_t_rng(3, zeros_vector(6), 1); array[6] real y = normal_rng(b, 0.5);";
        assertMismatch(Runs.of(model.formatted(""), generator), "prior_distance(b): the draws lie further");
        assertRight(Runs.of(model.formatted("b ~ student_t(3, 0, 1);"), generator));
    }

    @Test
    void theDistancesCanBeExcluded() {
        Sbc sbc = Sbc.of(new Mean(1), Values.empty()).withGenerator(LoosePriorTest::mean);
        for (String name : List.of("prior_distance", "prior_distance(mu)")) {
            assertThat(sbc.excluding(name).prepare().info().quantities()).containsExactly("mu", "log_likelihood");
        }
    }
}
