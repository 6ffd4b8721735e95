package org.kemiri.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.LogDensity;
import org.kemiri.Posterior;
import org.kemiri.Values;

/** Densities that are smooth in their parameters, although the data put some operand on a singularity. */
class SingularDerivativesTest {
    private static final double[][] POINTS = {{0.7, 0.4}, {1.3, 1.6}, {0.9, 0.3}};

    private static final String FUNCTIONS = """
            functions {
              vector hill(real t, vector y, real a, real b) {
                return append_row([1 - a * y[1]]', y[1] ^ b / (1 + y[1] ^ b) - tail(y, rows(y) - 1));
              }
              vector dosed(real t, vector y, real a, real b, real dose) { return (dose / a) ^ b - a * sqrt(y); }
              vector cleared(real t, vector y, real a, real b, real dose) { return sqrt(b * dose) - a * y; }
              vector balance(vector y, real a, real b, real dose) { return y ^ 3 + y - a - sqrt(b * dose); }
              real area(real u, real uc, array[] real p, array[] real xr, array[] int xi) {
                return exp(-p[1] * u) + (p[1] * fmax(u - 2, 0)) ^ p[2];
              }
              real nested(int depth, real a, real dose) {
                if (depth == 0) return a;
                return sqrt(a * dose) + 0.99 * nested(depth - 1, a, dose);
              }
            }""";

    /** Each x is between 0 and 1, and every third is 0. */
    private static Posterior bind(String statements, int rows) {
        double[] x = IntStream.range(0, rows)
                .mapToDouble(i -> i % 3 == 0 ? 0 : (i + 0.5) / rows)
                .toArray();
        return Stan.parse(FUNCTIONS + " data { int N; vector[N] x; } parameters { real a, b; } model { " + statements
                        + " }")
                .compile()
                .bind(Values.empty().with("N", rows).with("x", x));
    }

    private static void assertMatchesDifferences(Posterior posterior) {
        for (Posterior form : List.of(posterior, posterior.interpreted())) {
            LogDensity density = form.newDensity();
            for (double[] point : POINTS) {
                double[] gradient = new double[2];
                assertThat(density.evaluate(point, gradient)).isFinite();
                for (int i = 0; i < 2; i++) {
                    double slope = (moved(density, point, i, 1e-5) - moved(density, point, i, -1e-5)) / 2e-5;
                    assertThat(gradient[i]).isCloseTo(slope, within(1e-4 * (1 + Math.abs(slope))));
                }
            }
        }
    }

    private static double moved(LogDensity density, double[] point, int coordinate, double step) {
        double[] moved = point.clone();
        moved[coordinate] += step;
        return density.evaluate(moved, new double[2]);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1 - inv(1 + (X / a) ^ b)",
                "inv(1 + (a / X) ^ b)",
                "sqrt(a * X) + cbrt(b * X)",
                "sqrt(a - a * exp(-b * X))",
                "sqrt(fmax(a * X - 2, 0)) + b",
                "inv(inv_sqrt(a * X))",
                "exp(b * log(a * X)) + exp(log2(a * X)) + exp(log10(b * X))",
                "inv_logit(b * (log(X) - a))",
                "exp(log1m(exp(-a * X))) + exp(log1m_exp(-b * X))",
                "hypot(a * X, b * X) + atan2(a * X, b * X)",
                "asin(exp(-a * X)) + acos(exp(-b * X)) + acosh(1 + a * X)",
                "tanh(atanh(exp(-a * X)) * b)",
                "atan2(a / X, b) + owens_t(a / X, b * X)",
                "lmultiply(a * X, b * X)",
                "norm2([a * X, b * X]) + sd([a * X, b * X]) + distance([a * X], [b * X])",
                "Phi(inv_Phi(X * inv_logit(a)) + b) + inv_logit(logit(X * inv_logit(a)) + b)",
                "weibull_cdf(a * X | b, 2) + gamma_cdf(a * X | b, 2) + lognormal_cdf(a * X | b, 2)",
                "beta_cdf(X * inv_logit(a) | b, 2) + gamma_p(b, a * X) + inc_beta(b, 2, X * inv_logit(a))",
                "exp(-tgamma(a * X)) + exp(-modified_bessel_second_kind(0, b * X))",
                "inv(1 + exp(a / X)) + inv(1 + exp(3000 * b))",
                "sqrt(1 - inv_logit(a + 40 * (X == 0))) + b",
                "normal_lccdf(-1e308 * (X == 0) | a, b / 2)",
                "normal_lccdf(log(X) | a, b)"
            })
    void aConstantOnASingularityPassesNothingBack(String term) {
        for (int rows : new int[] {3, 530}) {
            assertMatchesDifferences(bind("for (i in 1:N) target += " + term.replace("X", "x[i]") + ";", rows));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "real s = 0; int i = 1; while (i <= N) { s = sqrt(s * b + a * x[i]); i += 1; } target += s;",
                "target += sum(sqrt(rep_matrix(x, 40) * rep_vector(a * b, 40)));",
                "target += sum(exp(rep_matrix(log(x), 40) * rep_vector(a * b / 40, 40)));",
                "target += sum(exp(rep_matrix(a / 40, 5, 40) * rep_matrix(log(b * x'), 40)));",
                "matrix[2, 2] unused = inverse([[a, a], [b, b]]); target += a * b;",
                "matrix[3, 3] u = eigenvectors_sym(add_diag(rep_matrix(0, 3, 3), [a, a, a + b])); target += u[1, 2] + a;",
                "target += nested(60, a, x[1]) * b;",
                "target += ode_rk45_tol(hill, rep_vector(0, 2), 0, {1.0}, 1e-11, 1e-11, 100000, a, b)[1, 2];",
                "target += ode_rk45_tol(hill, rep_vector(0, 9), 0, {1.0}, 1e-11, 1e-11, 100000, a, b)[1, 2];",
                "target += ode_bdf_tol(hill, rep_vector(0, 2), 0, {1.0}, 1e-11, 1e-11, 100000, a, b)[1, 2];",
                "target += ode_rk45_tol(dosed, [2]', 0, {1.0}, 1e-11, 1e-11, 100000, a, b, x[1])[1, 1];",
                "target += ode_rk45_tol(cleared, [2]', 0, {1.0}, 1e-11, 1e-11, 100000, a, b, x[1])[1, 1];",
                "target += solve_newton_tol(balance, [1]', 1e-12, 1e-12, 200, a, b, x[1])[1];",
                "target += integrate_1d(area, 0, 1, {a, b}, {0.0}, {0});"
            })
    void nothingIsPassedBackInLoopsMatricesOrCallbacks(String statements) {
        assertMatchesDifferences(bind(statements, 6));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[[a, 2], [2, 4]] | 4 | 0",
                "[[a - 1, b - 2], [3, 5]] | 5 | -3",
                "[[a, b, 3], [4, 5, 6], [7, 8, 9]] | -3 | 6",
                "[[a / 10, b / 10, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]] | -0.003 | 0.006",
                "[[a - 1, 0, 0], [0, b - 2, 0], [0, 0, 7]] | 0 | 0",
                "[[0, 0, a], [0, b - 2, 0], [5, 0, 0]] | 0 | -5"
            })
    void aSingularDeterminantHasItsCofactorsForDerivatives(String matrix, double byA, double byB) {
        double[] gradient = new double[2];
        bind("target += determinant(" + matrix + ");", 1).newDensity().evaluate(new double[] {1, 2}, gradient);
        assertThat(gradient).containsExactly(new double[] {byA, byB}, within(1e-12));
    }

    /** At the first of the points, a numerator is 0, -1 or -2. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "hypergeometric_1F0(a - 0.7, b / 2)",
                "hypergeometric_2F1(a - 0.7 - 2, 1.5, 2.2, b / 2)",
                "hypergeometric_2F1(a - 0.7 - 1, 1.5, 2.2, 0.95 + b / 100)",
                "hypergeometric_2F1(1.5, a - 0.7 - 1, 2.2, -9 * b)",
                "hypergeometric_3F2([a - 0.7 - 1, 1.5, -3], [2.2, 0.5], b / 2)",
                "hypergeometric_pFq([a - 0.7 - 2]', [2.2]', 9 * b)"
            })
    void aSeriesThatEndsEarlyHasTheSlopeOfItsNeighbours(String series) {
        assertMatchesDifferences(bind("target += " + series + ";", 1));
    }

    @Test
    void aSlopeThatIsTrulyInfiniteStaysSo() {
        double[] gradient = new double[2];
        bind("target += cbrt(a) + 3 * b;", 1).newDensity().evaluate(new double[] {0, 1}, gradient);
        assertThat(gradient).containsExactly(Double.POSITIVE_INFINITY, 3);
    }

    @Test
    void aSecondEvaluationPrintsNothing() {
        List<String> lines = new ArrayList<>();
        LogDensity density = Stan.parse(
                        "data { real t; } parameters { real a; } model { print(a); target += sqrt(a * t); }")
                .compile()
                .bind(Values.empty().with("t", 0.0), 1, lines::add)
                .newDensity();
        for (int a = 1; a <= 3; a++) {
            density.evaluate(new double[] {a}, new double[1]);
        }
        assertThat(lines).containsExactly("1.0", "2.0", "3.0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "target += cbrt(v[2]); | v[2] is Infinity | cbrt",
                "real r = sqrt(s - 1); | s is Infinity | sqrt",
                "real r = qr_thin_Q([[v[1], v[1]], [v[1], 1]])[2, 1]; | v[1] is | a call"
            })
    void aDerivativeThatIsNotFiniteIsTracedToItsParameterAndLine(String statement, String parameter, String through) {
        String use = statement.startsWith("real") ? "target += r;" : "";
        Posterior posterior = Stan.parse(
                        "parameters { vector[2] v; real<lower=0> s; }\nmodel {\n v ~ std_normal();\n %s\n %s\n s ~ std_normal(); }"
                                .formatted(statement, use))
                .compile()
                .bind(Values.empty());
        assertThat(posterior.explainGradient(new double[3]).orElseThrow())
                .contains("The derivative in " + parameter, ":4: the derivative through " + through);
    }
}
