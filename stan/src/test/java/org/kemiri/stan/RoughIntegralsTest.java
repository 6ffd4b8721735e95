package org.kemiri.stan;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Integrals of functions with kinks, jumps and narrow peaks. */
class RoughIntegralsTest {
    private static Formula integral(String integrand, String limits) {
        return Formula.of(
                "real f(real x, real xc, array[] real th, array[] real xr, array[] int xi) { real k = th[1]; return "
                        + integrand + "; }",
                "integrate_1d(f, " + limits.replace("inf", "positive_infinity()") + ", {p}, {0.}, {0})");
    }

    @ParameterizedTest
    @CsvSource({"double_exponential, ''", "gauss_kronrod, ''", "gauss_kronrod_tol, '1e-10, 0, 15,'"})
    void aVariadicFormHandsOnItsArguments(String form, String settings) {
        Formula.of(
                        "real f(real x, real xc, int n, vector k) { return k[2] * x ^ n; }",
                        "integrate_1d_" + form + "(f, 0, p, " + settings + " 2, [0, 3 * p]')")
                .has(2, 16, 32, 1e-9);
    }

    @Test
    void aKinkThatMovesIsIntegrated() {
        Formula kink = integral("exp(-abs(x - k))", "-5, 5");
        for (double p : new double[] {0.1, 0.3, 0.9, 0, -4}) {
            kink.has(p, 2 - 2 * Math.exp(-5) * Math.cosh(p), -2 * Math.exp(-5) * Math.sinh(p), 1e-9);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        x * exp(-abs(x - k)); -inf, inf; 0.3; 0.6; 2
        fmax(x - k, 0); 0, 1; 0.3; 0.245; -0.7
        x < k ? x : 0; 0, 1; 0.3; 0.045; 0.3
        x < k ? 2 : 1; -1, 1; 0; 3; 1
        1 + (x > 7 && x < 7.001 ? 1000 * k : 0); 0, 10; 0.3; 10.3; 1
        k * abs(sin(pi() * x)) * pi(); 0, 100; 0.3; 60; 200
        k * floor(x); 0, 100; 0.3; 1485; 4950
        x * exp(normal_lpdf(x | k, 0.01)); -inf, inf; 1000; 1000; 1
        exp(-x) + k * exp(normal_lpdf(x | 300, 0.1)); 0, inf; 0.3; 1.3; 1
        k * hypergeometric_2F1(1, 1, 2, x); 0, 0.5; 2; 1.164481052930025; 0.5822405264650125
        """)
    void matchesItsClosedForm(String integrand, String limits, double p, double value, double derivative) {
        integral(integrand, limits).has(p, value, derivative, 1e-7);
    }

    @Test
    void aDerivativeThatCannotBeIntegratedIsRejectedByName() {
        integral("sqrt(x + k)", "0, 1").has(0, 2 / 3.0, 1, 1e-9);
        integral("sin(k / x)", "0, 1").rejects(0, "cannot integrate f from 0.0 to 1.0: its derivative");
    }

    @Test
    void aPoleInsideTheRangeIsRejectedByName() {
        integral("k / abs(x - 1.3)", "0, 2").rejects(0.3, "cannot integrate f");
        integral("k / square(x - 1.3)", "0, 2").rejects(0.3, "cannot integrate f");
    }
}
