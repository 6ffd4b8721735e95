package org.kemiri.io.verdicts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kemiri.io.verdicts.Runs.assertMismatch;
import static org.kemiri.io.verdicts.Runs.assertRight;
import static org.kemiri.io.verdicts.Runs.assertVerdict;

import org.junit.jupiter.api.Test;
import org.kemiri.Model;
import org.kemiri.Values;
import org.kemiri.sampler.Sampler;
import org.kemiri.sbc.Cause;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.Verdict;

/** When the fits are what is wrong, the headline says so. */
class TroubledFitsTest {
    private static final String MODES = "as sampled: its posterior has several modes";

    @Test
    void aSignThatTheDataCannotTellGivesTwoModes() {
        String model =
                "data { real y; } parameters { real%s a; } model { a ~ normal(0, 2); y ~ normal(square(a), 0.3); }";
        assertVerdict(Runs.of(model.formatted("")), Verdict.MISCALIBRATED, Cause.MODES, MODES, "missed a mode");
        assertRight(Runs.of(model.formatted("<lower=0>")));
    }

    @Test
    void swappedLabelsAreModesWithAnIndependentGeneratorToo() {
        Sbc sbc = Runs.of("""
                data { vector[20] y; }
                parameters { vector[2] mu; }
                model { mu ~ normal(0, 4); for (n in 1:20) target += log_mix(0.5, normal_lpdf(y[n] | mu[1], 1), normal_lpdf(y[n] | mu[2], 1)); }
                generated quantities { real low = min(mu); real high = max(mu); }
                """, """
                array[2] real mu = normal_rng({0, 0}, 4); vector[20] y;
                for (n in 1:20) y[n] = normal_rng(mu[1 + bernoulli_rng(0.5)], 1);
                """);
        assertVerdict(sbc, Verdict.MISCALIBRATED, Cause.MODES, MODES);
        assertRight(sbc.excluding("mu"));
    }

    @Test
    void aJavaModelsModesAreFound() {
        class Folded extends Model {
            Folded() {
                observe("y", normal(param("a", normal(0, 3)).pow(2), 0.5));
            }
        }
        assertVerdict(
                Sbc.of(new Folded(), Values.empty()).withSimulations(300), Verdict.MISCALIBRATED, Cause.MODES, MODES);
    }

    @Test
    void aFunnelOrAWrongModelHasNoOtherModes() {
        Sbc funnel = Runs.of("""
                data { vector[8] y; }
                parameters { real v; vector[8] x; }
                model { v ~ normal(0, 3); x ~ normal(0, exp(v / 2)); y ~ normal(x, 10); }
                """);
        assertThat(funnel.withThin(2).withSimulations(150).run().fits().missedMode())
                .isZero();
        Sbc wrong = Runs.of(
                "data { real y; } parameters { real m; } model { m ~ std_normal(); y ~ normal(m, 0.2); }",
                "real m = std_normal_rng(); real y = normal_rng(m, 1);");
        assertThat(assertMismatch(wrong).fits().missedMode()).isZero();
    }

    @Test
    void mostlyUnhealthyFitsAreInTheHeadline() {
        Sbc sbc = Runs.of("data { real y; } parameters { real m; } model { m ~ std_normal(); y ~ normal(m, 1); }")
                .withSampler(Sampler.fixed())
                .withThin(1);
        assertVerdict(
                sbc,
                Verdict.MISCALIBRATED,
                Cause.SAMPLER,
                "as sampled: most fits are unhealthy",
                "Against poor mixing");
    }
}
