package org.kemiri.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Values;

class DerivedDensityTest {
    private static final Values DATA =
            Values.empty().with("y", NdArray.of(new double[] {1, 4})).with("n", 2);

    private static double density(Program program, double... position) {
        return program.bind(DATA).newDensity().evaluate(position, new double[position.length]);
    }

    private static double normal(double y, double mean, double sd) {
        return -0.5 * Math.pow((y - mean) / sd, 2) - Math.log(sd * Math.sqrt(2 * Math.PI));
    }

    @Test
    void theLikelihoodHasNoPriorsAndNoJacobians() {
        Program model = Stan.parse("""
                data { vector[2] y; }
                parameters { real m; real<lower=0> s; }
                transformed parameters { real twice = 2 * m; jacobian += m; }
                model {
                  real lp = normal_lpdf(m | 0, 5);
                  lp += normal_lpdf(y[1] | twice, s) + exponential_lpdf(s | 1);
                  target += lp + log_mix(0.5, normal_lpdf(y[2] | m, s), normal_lpdf(y[2] | m, s));
                  for (i in 1:size(y)) m ~ cauchy(0, 1);
                }
                """).compile();
        assertThat(density(model.likelihood(Set.of("y")), 1.5, Math.log(2)))
                .isCloseTo(normal(1, 3, 2) + normal(4, 1.5, 2), within(1e-12));
    }

    @ParameterizedTest
    @CsvSource({"0, -0.6931471805599453", "50, -50", "800, -800", "-50, -1.9287498479639178E-22", "NaN, -Infinity"})
    void aFailureAtGivenLogOddsKeepsItsDigitsThroughInvLogit(double logOdds, double expected) {
        Program model = Stan.parse("parameters { real m; } model { 0 ~ bernoulli(inv_logit(m)); }")
                .compile();
        assertThat(density(model, logOdds))
                .isCloseTo(expected, within(Double.isFinite(expected) ? -1e-15 * expected : 0));
    }

    @Test
    void theLikelihoodRejectsWhereAnUnusedValueOfTheDataDoes() {
        Program likelihood = Stan.parse("""
                data { vector[2] y; }
                parameters { real m; }
                model { real u = normal_lpdf(0 | 0, y[1] - m); m ~ std_normal(); y ~ normal(m, 1); }
                """).compile().likelihood(Set.of("y"));
        assertThat(density(likelihood, 0)).isCloseTo(normal(1, 0, 1) + normal(4, 0, 1), within(1e-12));
        assertThat(density(likelihood, 2)).isEqualTo(Double.NEGATIVE_INFINITY);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "data { vector[2] y; } parameters { real m; } model { m ~ normal(mean(y), 1); } # the prior of m depends on the observations",
                "data { vector[2] y; } parameters { real<upper=min(y)> m; } model { y ~ normal(m, 1); } # the range of m depends on y",
                "functions { void all_lp(vector y, real m) { m ~ std_normal(); for (k in 1:2) if (m > k) return; y ~ normal(m, 1); } } data { vector[2] y; } parameters { real m; } model { all_lp(y, m); } # works on the target out of sight"
            })
    void refusesALikelihoodThatCannotBeSeparated(String program, String message) {
        assertThatThrownBy(() -> Stan.parse(program).compile().likelihood(Set.of("y")))
                .hasMessageContainingAll("cannot separate the likelihood", message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "vector[2] y; for (i in 1:2) y[i] = normal_rng(centre[i], s);",
                "vector[2] y = to_vector(normal_rng(centre, s));",
                "array[2] real y; for (i in 1:2) y[i] = centre[i] + s * std_normal_rng();",
                "vector[2] y = multi_normal_rng(centre, square(s) * identity_matrix(2));"
            })
    void scoresAGeneratorsDraws(String draws) {
        Program generator = Stan.parse("""
                generated quantities {
                  real m = normal_rng(0, 1);
                  real unused = normal_rng(0, 1);
                  real s = abs(normal_rng(0, 1));
                  vector[2] centre = [m, 2 * m]';
                  int n = poisson_rng(s);
                  %s
                }
                """.formatted(draws)).compile();
        double poisson = 2 * Math.log(3) - 3 - Math.log(2);
        assertThat(density(generator.drawDensity(Set.of("y", "n"), Set.of("m", "s", "unused")), 0.5, 3))
                .isCloseTo(normal(1, 0.5, 3) + normal(4, 1, 3) + poisson, within(1e-12));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "real y = normal_rng(normal_rng(0, 1), 1); # the data depend on this draw",
                "real y = exp(normal_rng(0, 1)); # not one _rng call",
                "real y; while (!(y > 0)) y = normal_rng(0, 1); # repeated by a while loop",
                "real y; # y is never drawn"
            })
    void refusesDrawsThatItCannotScore(String statements, String message) {
        Program generator =
                Stan.parse("generated quantities { " + statements + " }").compile();
        assertThatThrownBy(() -> generator.drawDensity(Set.of("y"), Set.of()))
                .hasMessageContainingAll("cannot derive the density", message);
    }
}
