package org.kemiri.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.Dim;
import org.kemiri.Model;
import org.kemiri.Posterior;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.Vec;
import org.kemiri.io.draws.DrawFiles;
import org.kemiri.io.draws.SavedFit;
import org.kemiri.sampler.Convergence;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Nuts;
import org.kemiri.sampler.Sampling;
import org.kemiri.sampler.Summary;
import org.kemiri.stan.Stan;

/**
 * Hierarchies as books write them, against exact answers. Each check allows 4.5 standard errors, so a right sampler fails
 * one in 150,000.
 */
class RescalingTest {
    private static final Sampling SAMPLING = Sampling.defaults().withThreads(1);
    private static final double[] Y = {1.9, -0.4, 0.3, 1.1, -1.2, 0.8, 2.4, 0.1};
    private static final Values DATA = Values.empty().with("J", Y.length).with("y", Y);

    private static final class Groups extends Model {
        final Dim groups = dim("J");
        final Real mu = param("mu", normal(0, 2));
        final Real tau = param("tau", halfNormal(2));
        final Vec theta = param("theta", groups, normal(mu, tau));
        final Vec y = observe("y", groups, normal(theta, 1));
    }

    private static Posterior groups(String effects) {
        return Stan.parse("""
                data { int J; vector[J] y; }
                parameters { real mu; real<lower=0> tau; vector[J] theta; }
                model {
                  mu ~ normal(0, 2); tau ~ normal(0, 2);
                  %s
                }""".formatted(effects)).compile().bind(DATA);
    }

    private static Posterior centred() {
        return groups("theta ~ normal(mu, tau); y ~ normal(theta, 1);");
    }

    /** By quadrature, with the effects and their mean integrated out. */
    private static double shareOfTauBelow(double bound, double noise) {
        double mean = Arrays.stream(Y).average().orElseThrow(), below = 0, total = 0;
        double squares = Arrays.stream(Y).map(y -> (y - mean) * (y - mean)).sum();
        for (double tau = 0.0005; tau < 15; tau += 0.001) {
            double within = tau * tau + noise * noise, ofMean = 4 + within / Y.length;
            double density = Math.exp(-0.5
                    * (tau * tau / 4
                            + (Y.length - 1) * Math.log(within)
                            + squares / within
                            + Math.log(ofMean)
                            + mean * mean / ofMean));
            total += density;
            below += tau < bound ? density : 0;
        }
        return below / total;
    }

    private static void assertShareBelow(Fit fit, double bound, double share) {
        double error = Math.sqrt(share
                * (1 - share)
                / Convergence.essBelow(bound, fit.real("tau").byChain()));
        assertThat(fit.summary().isReliable()).as("%s", fit.summary()).isTrue();
        assertThat(fit.probability(draw -> draw.get("tau").toDoubles()[0] < bound))
                .isCloseTo(share, within(4.5 * error));
        assertThat(fit.summary().measures())
                .anyMatch(measure -> measure.matches("Rescaled .*theta.* by .*(tau|other).*"));
    }

    @Test
    void centredEffectsWithWeakDataReachTheNeck() {
        for (Posterior posterior : List.of(centred(), new Groups().compile().bind(DATA))) {
            assertShareBelow(SAMPLING.run(posterior), 0.05, shareOfTauBelow(0.05, 1));
        }
    }

    @Test
    void nonCentredEffectsWithStrongDataMixToo() {
        Posterior posterior = groups("theta ~ std_normal(); y ~ normal(mu + tau * theta, 0.02);");
        assertShareBelow(SAMPLING.run(posterior), 1, shareOfTauBelow(1, 0.02));
    }

    /** With no data, the scale keeps its prior, and the funnel is at its deepest. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "vector[8] theta; | theta ~ student_t(5, mu, tau);",
                "vector[8] theta; | theta ~ double_exponential(mu, tau);",
                "vector[8] theta; | theta ~ normal(mu, inv_sqrt(tau));",
                "vector[8] theta; | theta ~ normal(mu, tau ^ 1.5);",
                "vector[8] theta; | theta ~ normal(mu, tau ^ -2);",
                "vector[8] theta; vector[16] low; real<lower=0> sigma; | sigma ~ lognormal(0, 1); theta ~ normal(mu, tau); low ~ normal(append_row(theta, theta), sigma);",
                "array[6] vector[2] theta; | theta ~ multi_normal([mu, 0]', square(tau) * [[1, 0.7], [0.7, 1]]);",
                "vector[8] theta; vector<lower=0>[8] lambda; | lambda ~ lognormal(0, 1); theta ~ normal(0, tau * lambda);",
                "vector[30] theta; | theta[1] ~ normal(mu, 1); theta[2:] ~ normal(theta[:29], tau);",
                "vector[30] theta; | theta[1] ~ normal(mu, tau); theta[2:] ~ normal(0.8 * theta[:29], tau);",
                "vector<lower=0>[8] theta; | theta ~ gamma(20 * tau, 20 * tau / exp(mu));",
                "vector<lower=0, upper=1>[8] theta; | theta ~ beta_proportion(inv_logit(mu), 100 * tau);"
            })
    void eachKindOfHierarchyIsRescaled(String hierarchy) {
        Posterior posterior = Stan.parse(
                        "parameters { real mu; real<lower=0> tau; %s } model { mu ~ std_normal(); tau ~ lognormal(0, 1); %s }"
                                .formatted((Object[]) hierarchy.split("\\|")))
                .compile()
                .bind(Values.empty());
        assertShareBelow(SAMPLING.run(posterior), Math.exp(-1.644854), 0.05);
    }

    @Test
    void aScaleIsFoundAmongTheElementsOfAShortVector() {
        Posterior posterior = Stan.parse("""
        parameters { vector[2] other; vector[8] theta; }
        transformed parameters { real tau = exp(other[2]); }
        model { other ~ normal(0, 1.5); theta ~ normal(other[1], tau); }""").compile().bind(Values.empty());
        assertShareBelow(SAMPLING.run(posterior), Math.exp(-1.5 * 1.644854), 0.05);
    }

    @Test
    void twoShapesThatSetTheSpreadTogetherAreRescaled() {
        Posterior posterior = Stan.parse("""
        parameters { real<lower=0> tau; real<lower=0> other; vector<lower=0, upper=1>[8] theta; }
        model { tau ~ lognormal(4, 1); other ~ lognormal(log(tau), 0.3); theta ~ beta(tau, other); }""").compile().bind(Values.empty());
        Fit fit = SAMPLING.run(posterior);
        assertShareBelow(fit, Math.exp(4 + 1.644854), 0.95);
    }

    @Test
    void withoutRescalingTheFunnelIsNamedWithItsStatement() {
        Summary summary = SAMPLING.withSampler(Nuts.stan()).run(centred()).summary();
        assertThat(summary.isReliable()).isFalse();
        assertThat(summary.toString()).contains("tau is low", ":5, theta ~ normal(mu, tau)", "non-centred");
    }

    @Test
    void theFilesKeepWhatWasDoneAndFound(@TempDir Path folder) {
        Posterior walled = groups(
                "theta ~ normal(mu, tau); y ~ normal(theta, 1); if (mu < -0.3) reject(\"mu = \", mu, \" | 5%\");");
        Summary summary =
                DrawFiles.sample(SAMPLING.withDraws(200), walled, folder, false).summary();
        Summary read = SavedFit.open(List.of(folder)).summary();
        assertThat(read.measures()).isNotEmpty().isEqualTo(summary.measures());
        assertThat(read.problems().get(0)).isEqualTo(summary.problems().get(0));
        assertThat(read.problems().get(0).description()).contains("wall", "mu = ");
    }

    @Test
    void aRefitHalvesTheWarmUp() {
        Posterior posterior = groups("theta ~ normal(mu, 1); y ~ normal(theta, 1);");
        Fit first = SAMPLING.withDraws(1).run(posterior);
        Fit second = SAMPLING.withDraws(1).startingFrom(first, posterior).run(posterior);
        assertThat(second.gradients()).isLessThan(first.gradients() / 2);
    }
}
