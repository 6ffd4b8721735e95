package org.kemiri.internal.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegratorFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.kemiri.internal.dist.Calls.Kind;
import org.kemiri.internal.dist.registry.Families;
import org.kemiri.internal.ir.Formula;

/** What every family owes: its density, tails, gradients, support and draws all describe one distribution. */
class FamilyContractTest {
    /** A name and arguments. Some families come twice, to reach another branch of their draw. */
    static final List<String> CASES = List.of(
            "normal 1.5 2",
            "std_normal",
            "student_t 3.5 1 2",
            "cauchy -1 0.5",
            "logistic 1 2",
            "double_exponential 1 2",
            "skew_double_exponential 1 2 0.3",
            "gumbel 1 2",
            "skew_normal 1 2 -3",
            "skew_normal 1 2 0.6",
            "exp_mod_normal 1 2 0.7",
            "lognormal 0.5 0.8",
            "exponential 2.5",
            "gamma 0.6 2",
            "gamma 300 2",
            "inv_gamma 3.5 2",
            "chi_square 4.5",
            "inv_chi_square 4.5",
            "scaled_inv_chi_square 4.5 2",
            "weibull 1.7 3",
            "frechet 2.5 3",
            "rayleigh 2",
            "loglogistic 2 3.5",
            "pareto 1.5 3",
            "pareto_type_2 -1 2 3",
            "uniform -1 3",
            "beta 0.8 2.5",
            "beta 300 500",
            "beta_proportion 0.3 8",
            "von_mises 2 1.5",
            "von_mises -0.5 200",
            "bernoulli 0.3",
            "bernoulli_logit 0.8",
            "binomial 12 0.3",
            "binomial 5000 0.7",
            "binomial_logit 40 -0.6",
            "poisson 3.5",
            "poisson 700",
            "poisson_log 1.2",
            "neg_binomial 2.5 0.5",
            "neg_binomial_2 6 0.7",
            "neg_binomial_2_log 2 30",
            "beta_binomial 20 1.5 3",
            "beta_neg_binomial 3.5 6 4",
            "yule_simon 2.5",
            "hypergeometric 30 40 55",
            "discrete_range -3 8");

    @Test
    void everyFamilyHasACase() {
        assertThat(CASES.stream().map(text -> text.split(" ")[0]).distinct())
                .containsExactlyInAnyOrderElementsOf(Families.names().stream()
                        .filter(name -> Families.find(name) instanceof Family)
                        .filter(name -> !name.equals("signed_wiener")) // which has no tails, and its own test
                        .toList());
        Families.names().forEach(name -> assertThat(Families.find(name).name()).isEqualTo(name));
        assertThat(Families.find("weiner")).isNull();
    }

    @ParameterizedTest
    @FieldSource("CASES")
    void describesOneDistribution(String text) {
        Case given = new Case(text);
        double[] draws = given.draw.draws(Fit.DRAWS, 1, given.at(0));
        assertThat(Fit.distance(draws, given::cdf)).isLessThan(Fit.LIMIT);

        Arrays.sort(draws);
        for (int i = 1; i < 20; i++) {
            double from = draws[i * Fit.DRAWS / 21];
            double to = draws[(i + 1) * Fit.DRAWS / 21];
            assertThat(given.mass(from, to)).isCloseTo(given.cdf(to) - given.cdf(from), within(given.slack));
        }
        for (double y : new double[] {draws[100], draws[1700], draws[3700]}) {
            given.assertGradient(given.density, y);
            if (given.family.hasCdf()) {
                assertThat(given.cdf(y) + Math.exp(given.upper.value(given.at(y))))
                        .isCloseTo(1, within(1e-12));
                given.assertGradient(given.lower, y);
                given.assertGradient(given.upper, y);
            }
        }
        given.assertNormalised();
        given.assertRejectsNaN(draws[1700]);
    }

    @Test
    void theTestOfDrawsCatchesAWrongScale() {
        Case wide = new Case("normal 0 1.3");
        assertThat(Fit.distance(wide.draw.draws(Fit.DRAWS, 1, wide.at(0)), new Case("normal 0 1")::cdf))
                .isGreaterThan(Fit.LIMIT);
    }

    private static final class Case {
        final Family family;
        final double[] point;
        final Formula density;
        final Formula lower;
        final Formula upper;
        final Formula draw;

        /** Quadrature is less exact across the kink of a Laplace density. */
        final double slack;

        Case(String text) {
            String name = text.split(" ")[0];
            family = Families.univariate(name);
            point = Calls.numbers(text.replace(name, "0"));
            density = Calls.of(name, Kind.DENSITY);
            lower = family.hasCdf() ? Calls.of(name, Kind.LOWER) : null;
            upper = family.hasCdf() ? Calls.of(name, Kind.UPPER) : null;
            draw = new Formula(
                    point.length,
                    (builder, x) -> Calls.distribution(builder, family, x).drawReal(builder));
            slack = name.endsWith("double_exponential") ? 1e-5 : 1e-10;
        }

        double[] at(double y) {
            double[] moved = point.clone();
            moved[0] = y;
            return moved;
        }

        double cdf(double y) {
            return family.hasCdf() ? Math.exp(lower.value(at(y))) : mass(-1, y);
        }

        double mass(double from, double to) {
            if (!family.isDiscrete()) {
                return new GaussIntegratorFactory()
                        .legendre(20, from, to)
                        .integrate(y -> Math.exp(density.value(at(y))));
            }
            double sum = 0;
            for (double y = from + 1; y <= to; y++) {
                sum += Math.exp(density.value(at(y)));
            }
            return sum;
        }

        /** The distribution function, which matches the density, runs from 0 to 1 inside the support. */
        void assertNormalised() {
            double first = end(false);
            double last = end(true);
            if (family.isDiscrete()) {
                assertThat(cdf(first)).isCloseTo(mass(first - 1, first), within(1e-12));
                assertThat(cdf(Math.min(last, 100_000))).isCloseTo(1, within(1e-9));
            } else {
                assertThat(cdf(Math.nextUp(Math.max(first, -1e100)))).isCloseTo(0, within(1e-9));
                assertThat(cdf(Math.nextDown(Math.min(last, 1e100)))).isCloseTo(1, within(1e-9));
            }
            Formula anywhere = new Formula(
                    point.length,
                    (builder, x) -> Calls.distribution(builder, family, x)
                            .logDensityAnywhere(x[0])
                            .max(-1e300));
            if (Double.isFinite(first)) {
                assertThat(anywhere.value(at(first - 1))).isEqualTo(-1e300);
                assertThat(cdf(first - 1)).isZero();
            }
            if (Double.isFinite(last)) {
                assertThat(anywhere.value(at(last + 1))).isEqualTo(-1e300);
            }
        }

        private double end(boolean top) {
            return new Formula(point.length, (builder, x) -> {
                        Univariate distribution = Calls.distribution(builder, family, x);
                        return top ? distribution.upper() : distribution.lower();
                    })
                    .draws(1, 0, point)[0];
        }

        void assertGradient(Formula formula, double y) {
            double[] at = at(y);
            double[] gradient = formula.gradient(at);
            for (int i = 0; i < at.length && Double.isFinite(formula.value(at)); i++) {
                if (!Calls.isInteger(family, i)) {
                    double expected = formula.difference(i, 1e-5 * Math.max(Math.abs(at[i]), 0.1), at);
                    assertThat(gradient[i])
                            .as("operand %d at %s", i, y)
                            .isCloseTo(expected, within(1e-6 * (1 + Math.abs(expected))));
                }
            }
        }

        void assertRejectsNaN(double y) {
            for (int i = 0; i < point.length; i++) {
                if (!Calls.isInteger(family, i)) {
                    double[] at = at(y);
                    at[i] = Double.NaN;
                    String role =
                            i == 0 ? "variate" : family.parameters().get(i - 1).name();
                    assertThat(density.explain(at)).contains("the " + role + " of " + family.name(), "NaN");
                }
            }
        }
    }
}
