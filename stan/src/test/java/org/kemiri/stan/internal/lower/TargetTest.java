package org.kemiri.stan.internal.lower;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Values;

class TargetTest {
    private static final double HALF_LOG_2_PI = 0.5 * Math.log(2 * Math.PI);
    private static final double LOG_2 = Math.log(2);

    private static final String FUNCTIONS = """
            real loose_lpdf(real y, real s) { return normal_lupdf(y | 0, s); }
            real local_lpdf(real y, real s) { real copy = s; return normal_lupdf(y | 0, copy); }
            real strict_lpdf(real y, real s) { return normal_lpdf(y | 0, s); }
            real deep_lpdf(real y, real s, int n) { return n == 0 ? normal_lupdf(y | 0, s) : deep_lupdf(y | s, n - 1); }
            real part_lpdf(array[] real y, int from, int to, real s) { return normal_lupdf(y | 0, s); }
            real pair_lpdf(real y, tuple(real, real) t) { return normal_lupdf(y | t.1, t.2); }
            void prior_lp(real y, real s) { y ~ normal(0, s); }
            """;

    /** The log density at p = 0, where only a normal's constants remain. */
    private static double constant(String model) {
        String program = "functions {" + FUNCTIONS + "} parameters { real p; } model {" + model + "}";
        return Runs.density(Runs.bind(program), 0)[0];
    }

    @Test
    void typesDecideWhichConstantsAreDropped() {
        assertThat(constant("p ~ normal(0, 2);")).isZero();
        assertThat(constant("5 ~ normal(0, 2);")).isZero();
        assertThat(constant("int s = 2; p ~ normal(0, s);")).isZero();
        assertThat(constant("real s = 2; p ~ normal(0, s);")).isCloseTo(-LOG_2, within(1e-12));
        assertThat(constant("target += normal_lpdf(p | 0, 2);")).isCloseTo(-LOG_2 - HALF_LOG_2_PI, within(1e-12));
    }

    @Test
    void aFunctionDropsOnlyWhenReachedUnnormalisedAndKeepsItsCallersStatus() {
        for (String dropping : List.of(
                "p ~ loose(2);",
                "target += 2 * loose_lupdf(p | 2);",
                "p ~ deep(2, 3);",
                "prior_lp(p, 2);",
                "0 ~ pair((p, 2));",
                "1 ~ local(2);",
                "target += reduce_sum(part_lupdf, {p}, 1, 2);")) {
            assertThat(constant(dropping)).as(dropping).isZero();
        }
        assertThat(constant("p ~ local(2);")).isCloseTo(-LOG_2, within(1e-12));
        for (String keeping : List.of(
                "p ~ strict(2);",
                "target += loose_lpdf(p | 2);",
                "p ~ deep(2, 1); target += deep_lpdf(p | 2, 3);",
                "target += reduce_sum(part_lpdf, {p}, 1, 2);")) {
            assertThat(constant(keeping)).as(keeping).isCloseTo(-LOG_2 - HALF_LOG_2_PI, within(1e-12));
        }
    }

    @Test
    void truncationRenormalisesEachElementAndExcludesTheOutside() {
        assertThat(constant("[p, p] ~ normal(0, 1) T[0, ];")).isCloseTo(2 * LOG_2, within(1e-12));
        assertThat(constant("p ~ normal(0, 1) T[1, 2];")).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(constant("1 ~ poisson(1 + p) T[1, 2];")).isCloseTo(Math.log(2.0 / 3), within(1e-12));
    }

    @Test
    void targetReadsTheSumSoFarWithTheJacobian() {
        Runs.assertDensity(
                "parameters { real<lower=0> p; } model { target += normal_lupdf(p | p, 1) + 3 + target(); }",
                Runs.at(0.5),
                4,
                2);
    }

    @Test
    void jacobianTermsCanBeLeftOut() {
        Posterior posterior = Runs.bind("""
                functions {
                  real twice_jacobian(real x, int n) {
                    jacobian += x;
                    return n == 1 ? x : twice_jacobian(x, n - 1);
                  }
                }
                parameters { real p; }
                transformed parameters {
                  real q = lower_bound_jacobian(twice_jacobian(p, 2), 0);
                  jacobian += 10 * p;
                }
                model { target += 100 * p; }
                """);
        assertThat(Runs.density(posterior, 1)).containsExactly(113, 113);
        assertThat(Runs.density(posterior.withoutJacobian(), 1)).containsExactly(100, 100);
        Runs.assertHolds(Runs.draw(posterior, 1), "q", Math.E);
    }

    @Test
    void coordinatesRunByArrayElementAndThenByColumn() {
        Values out = Runs.draw(
                Runs.bind("parameters { array[2, 2] real a; array[2] matrix[2, 2] m; }"),
                1,
                2,
                3,
                4,
                1,
                2,
                3,
                4,
                5,
                6,
                7,
                8);
        Runs.assertHolds(out, "a", 1, 3, 2, 4);
        Runs.assertHolds(out, "m", 1, 5, 2, 6, 3, 7, 4, 8);
    }

    @Test
    void coordinatesAreNamedByTheirOwnShape() {
        Posterior posterior = Runs.bind("parameters { real a; array[1] simplex[3] b; corr_matrix[2] c; }");
        assertThat(posterior.coordinates().columnNames()).containsExactly("a", "b[1,1]", "b[1,2]", "c[1]");
    }

    @Test
    void aPartialStartUsesTheFallbackInLaterBounds() {
        Posterior posterior = Runs.bind("parameters { real a; unit_vector[2] u; real<lower=a> b; }");
        double[] position = posterior.unconstrain(Values.empty().with("b", NdArray.of(7.0)), Runs.at(5, 0, 0, 9));
        assertThat(position).containsExactly(Runs.at(5, 0, 0, LOG_2), within(1e-12));
    }

    @Test
    void sizesMayBeCountedInTransformedData() {
        Posterior posterior = Runs.bind("""
                data { array[2, 2] int y; }
                transformed data {
                  int n = 0;
                  for (row in y) for (x in row) n += x > 0;
                  vector[n] kept = rep_vector(y[1, 2], n);
                  n += 1;
                }
                parameters { vector[n] p; }
                model { target += dot_product(p[2:], kept); }
                """, Values.empty().with("y", NdArray.of(new double[][] {{0, 7}, {1, 0}})));
        assertThat(Runs.density(posterior, 1, 1, 1)).containsExactly(14, 0, 7, 7);
    }
}
