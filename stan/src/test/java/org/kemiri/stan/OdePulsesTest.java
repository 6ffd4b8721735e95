package org.kemiri.stan;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** ODE solvers see what happens between output times. */
class OdePulsesTest {
    private static Formula solved(String solver, String rate, String times) {
        return Formula.of(
                "vector f(real t, vector y, real k) { return [" + rate
                        + ", 1]'; } real last(array[] vector y) { return y[size(y), 1]; }",
                "last(" + solver + "(f, [0, 0]', 0, " + times + ", p))");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ode_rk45", "ode_ckrk", "ode_bdf", "ode_adams"})
    void anInfusionIsSeen(String solver) {
        double change = Math.exp(-1.2) - Math.exp(-1.5);
        double slope = 10 * (5 * Math.exp(-1.5) - 4 * Math.exp(-1.2)) / 0.3 - 10 * change / 0.09;
        solved(solver, "(t > 5 && t < 6 ? 10.0 : 0.0) - k * y[1]", "linspaced_array(20, 0.5, 10)")
                .has(0.3, 10 * change / 0.3, slope, 1e-5);
        solved(solver, "t >= 1 && t < 2 ? k : 0", "linspaced_array(170, 0.1, 17)")
                .has(0.7, 0.7, 1, 1e-8);
    }

    /** Each rate has the given integral times k. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        t > 50 && t < 50.001 ? k : 0; {1., 100.}; 0.001
        k * step(t - 30) * step(31 - t); {100.}; 1
        fmod(t, 24) > 23.5 ? k : 0; {240.}; 5
        floor(t) == 70 ? k : 0; {1., 1., 100., 100.}; 1
        k * fmax(0, 1 - abs(t - 60)); {100.}; 1
        k * exp(-square((t - 70) / 0.01)); {100.}; 0.017724538509055
        k * inv_logit(50 * (t - 70)) * inv_logit(50 * (71 - t)); {100.}; 1
        k / (1 + exp(50 * (70 - t))) / (1 + exp(50 * (t - 71))); {100.}; 1
        y[2] > 50 && y[2] < 51 ? k : 0; linspaced_array(100, 1, 100); 1
        k * exp(9 * (y[2] - 70) - exp(9 * (y[2] - 70))); linspaced_array(500, 0.2, 100); 0.111111111111111
            t > 0 && t <= 2 ? k : 0; {2., 2.0000000000000004, 3.}; 2
        """)
    void aPulseOfAnyFormIsSeen(String rate, String times, double area) {
        solved("ode_rk45", rate, times).has(0.7, 0.7 * area, area, 1e-3);
        solved("ode_bdf", rate, times).has(0.7, 0.7 * area, area, 1e-6);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ode_rk45", "ode_bdf"})
    void theDerivativeFollowsADoseThatAParameterDelays(String solver) {
        double amount = Math.exp(-0.3 * 5) * Math.expm1(0.3) / 0.3;
        solved(solver, "(t > k && t < k + 1 ? 1.0 : 0.0) - 0.3 * y[1]", "{10.}").has(5, amount, 0.3 * amount, 1e-4);
    }

    @Test
    void decisionsThatAreRoundingNoiseDoNotStallTheSolver() {
        solved("ode_rk45", "k * (fmod(1e17 * t, 3) < 1 ? 1 : 1 + 1e-15)", "{1., 2.}")
                .has(0.7, 1.4, 2, 1e-8);
    }
}
