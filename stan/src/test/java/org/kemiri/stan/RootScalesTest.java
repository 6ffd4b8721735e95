package org.kemiri.stan;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whether a root is found depends neither on the units of the equations and unknowns nor on a flat initial guess. */
class RootScalesTest {
    private static Formula root(String solver, String residuals, String guess) {
        return Formula.of(
                "vector f(vector y, real k) { return [" + residuals + "]'; }", solver + "(f, [" + guess + "]', p)[1]");
    }

    /** The first unknown is the given unit times the square root of k. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        y[1] ^ 2 - k; 0; 1
        1e12 * (y[1] ^ 2 - k); 1; 1
        1e200 * (y[1] ^ 2 - k); 0; 1
        1e-200 * (y[1] ^ 2 - k); 1e-3; 1
        1e-12 * atan(y[1] - sqrt(k)); 30; 1
        y[1] ^ 2 - 1e-20 * k; 1; 1e-10
        y[1] ^ 2 - 1e-20 * k; 0; 1e-10
        y[1] ^ 2 - 1e40 * k; 0; 1e20
        y[1] ^ 3 - k ^ 1.5; 0; 1
        sqrt(y[1]) - k ^ 0.25; 0; 1
        y[1] * y[2] - k, y[1] - y[2]; 0, 0; 1
        y[1] ^ 2 - k, y[2] ^ 2 - 2; 0, 0; 1
        1e-12 * (y[1] * y[2] - k), 1e12 * (y[1] ^ 3 - y[2] ^ 3); 3, 0.1; 1
        y[1] ^ 2 + y[2] - k, 1e12 * y[2] * (1 + y[1] ^ 2); 3, 2; 1
        1e-12 * atan(1e10 * y[1] - sqrt(k)), y[2] - 1e10; 3e-9, 0; 1e-10
        """)
    void aRootIsFound(String residuals, String guess, double unit) {
        for (String solver : new String[] {"solve_newton", "solve_powell"}) {
            root(solver, residuals, guess).has(0.3, unit * Math.sqrt(0.3), unit * 0.5 / Math.sqrt(0.3), 1e-11);
        }
    }

    @Test
    void rootsAtZeroAndInNoiseAreFound() {
        root("solve_newton", "1e12 * (exp(y[1]) - 1 - 1e-10 * k)", "1").has(0.3, 3e-11, 1e-10, 1e-4);
        assertThat(root("solve_newton", "(y[1] - k) ^ 2", "1").posterior().explain(new double[] {0}))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        1e-12 * (y[1] ^ 2 + k); 1
        1e-12 * (y[1] ^ 2 + k); 0
        k * exp(-y[1]); 1
        1e-12 * (abs(y[1] - 1) + k); 3
        1e12 * abs(y[1] - 1) + k; 3
        sqrt(y[1]) + k; 1
        y[1] + (y[1] > 0 ? k : -k); 1
        1e-12 * (y[1] ^ 2 + k), y[2] - 1; 1, 0
        """)
    void aSmallResidualOrStepIsNotYetARoot(String residuals, String guess) {
        root("solve_newton", residuals, guess).rejects(0.3, "found no root of f");
    }
}
