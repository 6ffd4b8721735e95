package org.kemiri.io.verdicts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kemiri.io.verdicts.Runs.assertMismatch;
import static org.kemiri.io.verdicts.Runs.assertRight;
import static org.kemiri.sbc.ModelAssertions.assertCalibrated;
import static org.kemiri.sbc.ModelAssertions.assertDataContract;

import java.util.List;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.Model;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.Vec;
import org.kemiri.sbc.Sbc;

/** Simulated elements that never reach the density are a fault, unless they are padding, held out or excluded. */
class IgnoredDataTest {
    private static final String GENERATOR =
            "real mu = std_normal_rng(); array[12] real y = normal_rng(rep_vector(mu, 12), 1);";
    private static final String LOG_LIK = "vector[12] log_lik; for (n in 1:12) log_lik[n] = normal_lpdf(y[n] | mu, 1);";

    private static String model(String data, String likelihood, String generated) {
        return "data { " + data + " } parameters { real mu; } model { mu ~ std_normal(); " + likelihood
                + " } generated quantities { " + generated + " }";
    }

    private static Sbc run(String likelihood, String generated) {
        return Runs.of(model("vector[12] y;", likelihood, generated), GENERATOR);
    }

    private static Function<RandomGenerator, Values> normals(int length) {
        return rng -> {
            double mu = rng.nextGaussian();
            double[] y = DoubleStream.generate(() -> rng.nextGaussian(mu, 1))
                    .limit(length)
                    .toArray();
            return Values.empty().with("mu", mu).with("y", y);
        };
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            y[2:12] ~ normal(mu, 1); 1 of the 12 elements of y never reaches the density: y[1].
            for (n in 1:6) y[2 * n] ~ normal(mu, 1); y[1], y[3], y[5], y[7], y[9], y[11].
            for (n in 1:12) y[1] ~ normal(mu, 1); y[2] to y[12].
            """)
    void theElementsAreNamedWithOrWithoutALogLik(String likelihood, String named) {
        assertMismatch(run(likelihood + ";", "").quickLook(), "it ignores simulated data", named);
        assertMismatch(run(likelihood + ";", LOG_LIK).quickLook(), named);
        assertThatThrownBy(() -> assertDataContract(run(likelihood + ";", ""))).hasMessageContaining(named);
    }

    @Test
    void aJavaModelThatSkipsAnElementFailsWithJavaCodeOrDataSets() {
        class Skipping extends Model {
            Skipping(int used) {
                Vec y = data("y", dim("N"));
                Real mu = param("mu", normal(0, 1));
                for (int n = 0; n < used; n++)
                    factor("y" + n, y.at(n).minus(mu).pow(2).times(-0.5));
            }
        }
        Sbc wrong = Sbc.of(new Skipping(2), Values.empty()).quickLook();
        assertThatThrownBy(() -> assertCalibrated(wrong.withGenerator(normals(3))))
                .hasMessageContaining("density: y[3].");
        assertMismatch(wrong.withDatasets(Runs.datasets(normals(3))), "density: y[3].");
        assertRight(Sbc.of(new Skipping(3), Values.empty()).withDatasets(Runs.datasets(normals(3))));
    }

    @Test
    void aForgottenOutcomeIsFoundThoughLogLikReadsIt() {
        String generator = GENERATOR + "real w = normal_rng(mu, 1);";
        String logLik = "real log_lik = normal_lpdf(y | mu, 1) + normal_lpdf(w | mu, 1);";
        assertMismatch(
                Runs.of(model("vector[12] y; real w;", "y ~ normal(mu, 1);", logLik), generator)
                        .quickLook(),
                "does not depend on w");
    }

    @Test
    void theLastElementOfALongVariableIsFound() {
        Sbc sbc = Runs.of(model("vector[1500] y;", "y[1:1499] ~ normal(mu, 1);", ""))
                .withGenerator(normals(1500));
        assertThat(sbc.prepare().info().ignored()).singleElement().asString().contains("density: y[1500].");
    }

    @Test
    void excludedElementsAreExcusedAndDoNotBendTheRanks() {
        assertRight(run("y[1:2] ~ normal(mu, 1);", LOG_LIK).excluding("y"));
        assertMismatch(run("y[1:10] ~ normal(mu, 1);", "").excluding("y[12]").quickLook(), "density: y[11].");
    }

    @Test
    void heldOutDataAreNotedAndDoNotBendTheRanks() {
        assertRight(
                run("y[1:3] ~ normal(mu, 1);", "real test = normal_lpdf(y[4:12] | mu, 1);"),
                "Held out",
                "y[4] to y[12]");
        assertRight(
                Runs.of(
                        model("real w; vector[12] y;", "w ~ normal(mu, 1);", LOG_LIK),
                        GENERATOR + "real w = normal_rng(mu, 1);"),
                "Held out");
        String masked = model(
                "vector[12] y; array[12] int out;", "for (n in 1:12) if (!out[n]) y[n] ~ normal(mu, 1);", LOG_LIK);
        Values design = Values.empty().with("out", new int[] {1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 1, 0});
        assertRight(Runs.from(Runs.of(masked, design), GENERATOR), "Held out");
    }

    @Test
    void holdingSomeOutExcusesNoOthers() {
        assertMismatch(
                run("y[2:6] ~ normal(mu, 1);", "real test = normal_lpdf(y[7:12] | mu, 1);")
                        .quickLook(),
                "density: y[1].");
    }

    @Test
    void paddingIsNoFault() {
        assertRight(Runs.of(
                model("vector[4] y;", "y[1:2] ~ normal(mu, 1);", ""),
                "real mu = std_normal_rng(); vector[4] y = [normal_rng(mu, 1), normal_rng(mu, 1), -999, -999]';"));
    }

    @Test
    void elementsThatMatterRarelyOrOnlyAsConstantsReachTheDensity() {
        List<Sbc> runs = List.of(
                run("target += normal_lpdf(max(y) | mu, 1);", ""),
                run("for (n in 1:12) (y[n] > 2) ~ bernoulli(Phi(mu - 2));", ""),
                run("y[1] ~ std_normal(); y[2:12] ~ normal(mu, 1);", ""),
                run("y[1] ~ normal(mu, 1); if (y[1] > 3) y[2:12] ~ normal(mu, 1);", ""));
        for (Sbc sbc : runs) assertThat(sbc.prepare().info().ignored()).isEmpty();
    }
}
