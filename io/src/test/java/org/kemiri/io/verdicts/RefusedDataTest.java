package org.kemiri.io.verdicts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kemiri.io.verdicts.Runs.assertMismatch;
import static org.kemiri.io.verdicts.Runs.assertRight;
import static org.kemiri.sbc.ModelAssertions.assertDataContract;

import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.DataException;
import org.kemiri.Model;
import org.kemiri.Values;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.SbcReport;
import org.kemiri.stan.Stan;

/** A model that rules out what its generator makes differs from it, unless rounding is the cause. */
class RefusedDataTest {
    private static final String REFUSES = "it refuses simulated data";

    private static String model(String declarations) {
        return "data { " + declarations + " } parameters { real mu; } model { mu ~ std_normal(); y ~ normal(mu, 1); }";
    }

    private static Values draw(RandomGenerator rng) {
        double mu = rng.nextGaussian();
        return Values.empty().with("mu", mu).with("y", rng.nextGaussian(mu, 1));
    }

    @Test
    void aRareRefusalIsMiscalibratedWithEveryKindOfGenerator() {
        String generator = "real mu = std_normal_rng(); real y = normal_rng(mu, 1);";
        Sbc sbc = Runs.of(model("real<lower=-2.8> y;"));
        assertMismatch(Runs.from(sbc, generator), REFUSES);
        assertMismatch(sbc.withGenerator(RefusedDataTest::draw), REFUSES);
        assertMismatch(sbc.withDatasets(Runs.datasets(RefusedDataTest::draw)), REFUSES);
        assertMismatch(sbc.withGenerator(Stan.parse(model("real y;"))), REFUSES);
        assertRight(Runs.of(model("real<lower=-28> y;"), generator));
    }

    @Test
    void aJavaModelRefusesAFractionalCount() {
        class Counting extends Model {
            Counting() {
                observe("y", normal(param("mu", normal(0, 1)).plus(integer("n")), 1));
            }
        }
        assertMismatch(
                Sbc.of(new Counting(), Values.empty())
                        .withDatasets(Runs.datasets(rng -> draw(rng).with("n", rng.nextInt(40) == 0 ? 0.5 : 0))),
                REFUSES);
    }

    @Test
    void theRunCompletesWhenEveryDataSetIsRefused() {
        Sbc sbc = Runs.of(
                model("vector<lower=0, upper=1>[60] y;"),
                "real mu = std_normal_rng(); array[60] real y = normal_rng(rep_vector(mu, 60), 1);");
        assertThat(assertMismatch(sbc, REFUSES).fits().refused()).isEqualTo(sbc.simulations());
    }

    @Test
    void aBadDesignIsStillBadInput() {
        Sbc sbc = Runs.of(model("real<lower=0> s; real y;"), Values.empty().with("s", -1.0));
        assertThatThrownBy(sbc.withGenerator(RefusedDataTest::draw)::run).isInstanceOf(DataException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            vector<lower=0>[2] x|vector[2] x|[1, 0]'|[1, -1e-16]'|[1, -0.001]'
            real<upper=pi()> x|real x|3|3.1415927|3.15
            simplex[3] x|vector[3] x|[0.2, 0.3, 0.5]'|[0.333333, 0.333333, 0.333333]'|[0.33, 0.33, 0.33]'
            ordered[2] x|vector[2] x|[1, 2]'|[1, 1]'|[1, 0.99]'
            unit_vector[2] x|vector[2] x|[1, 0]'|[0.707107, 0.707107]'|[0.71, 0.71]'
            cov_matrix[2] x|matrix[2, 2] x|[[1, 0], [0, 1]]|[[1, 1], [1, 1]]|[[1, 1.01], [1.01, 1]]
            """)
    void roundingIsNoRefusal(String declared, String bare, String usual, String rounded, String wrong) {
        String model = model(declared + "; real y;")
                .replace("mu, 1)", "mu, 1); target += sum(" + (bare.startsWith("real") ? "{x}" : "x") + ")");
        String generator = "real mu = std_normal_rng(); real y = normal_rng(mu, 1); %s = y > 2.8 ? %s : %s;";
        SbcReport report =
                Runs.of(model, generator.formatted(bare, rounded, usual)).run();
        assertThat(report.fits().failed()).isPositive();
        assertThat(report.fits().refused()).isZero();
        assertDataContract(Runs.of(model, generator.formatted(bare, rounded, usual)));
        assertMismatch(Runs.of(model, generator.formatted(bare, wrong, usual)), REFUSES);
    }
}
