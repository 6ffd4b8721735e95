package org.kemiri.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.LogDensity;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;

/** Products of wide matrices of data, which are packed in strips, against the interpreter. */
class WideProductsTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "y ~ student_t(4, a + X * b, 1);",
                "y ~ normal((a + X * b) .* (X * square(b)), 2);",
                "y ~ normal(X * b, 2);",
                "vector[N] mu = X * b; y ~ cauchy(mu, 1 + square(mean(mu)));",
                "vector[K] c = b; vector[N] mu = X * c; c[1] = a; y ~ cauchy(mu, 1); c ~ std_normal();"
            })
    void agreeWithTheInterpreter(String statements) {
        Program program = program(statements);
        for (int[] sizes : new int[][] {{33, 40}, {1025, 13}, {640, 35}}) {
            assertAgrees(bind(program, design(sizes[0], sizes[1])));
        }
    }

    @Test
    void anInfiniteElementPassesNothingBack() {
        double[][] x = design(200, 40);
        x[70][39] = Double.POSITIVE_INFINITY;
        assertAgrees(bind(program("y ~ normal(inv_logit(X * b), 1);"), x));
    }

    @ParameterizedTest
    @ValueSource(ints = {13, 40})
    void aRowOfNaNThatIsLeftOutPassesNothingBack(int columns) {
        double[][] x = design(300, columns);
        x[70][3] = Double.NaN;
        String statements =
                "vector[N] mu = X * b; for (n in 1:N) target += is_nan(X[n, 4]) ? 0 : -log1p(square(y[n] - mu[n]));";
        assertAgrees(bind(program(statements), x));
    }

    @Test
    void zerosTimesAnInfiniteFactorAreNaN() {
        double[][] x = design(200, 40);
        for (double[] row : x) {
            row[0] = 0;
        }
        Posterior posterior = bind(program("y ~ normal(inv_logit(X * exp(b)), 1);"), x);
        double[] position = new double[posterior.dimension()];
        position[1] = 1000;
        assertThat(posterior.newDensity().evaluate(position, new double[position.length]))
                .isEqualTo(Double.NEGATIVE_INFINITY);
    }

    /** Steps that rise at different rows, and a few columns of noise. */
    private double[][] design(int rows, int columns) {
        double[][] x = new double[rows][columns];
        for (int i = 0; i < rows; i++) {
            for (int k = 0; k < columns; k++) {
                x[i][k] = k % 5 == 3 ? random.nextDouble(-1, 1) : i * columns > k * rows ? 0.1 * (k + 1) : 0;
            }
        }
        return x;
    }

    private static Program program(String statements) {
        return Stan.parse("data { int N, K; matrix[N, K] X; vector[N] y; } parameters { real a; vector[K] b; } model { "
                        + statements + " }")
                .compile();
    }

    private Posterior bind(Program program, double[][] x) {
        return program.bind(Values.empty()
                .with("N", x.length)
                .with("K", x[0].length)
                .with("X", NdArray.of(x))
                .with("y", random.doubles(x.length, -1, 1).toArray()));
    }

    private void assertAgrees(Posterior posterior) {
        LogDensity compiled = posterior.newDensity();
        double[] found = new double[posterior.dimension()];
        double[] expected = new double[found.length];
        // An earlier evaluation elsewhere must leave nothing behind.
        compiled.evaluate(random.doubles(found.length, -1, 1).toArray(), found);
        double[] position = random.doubles(found.length, -0.3, 0.3).toArray();
        double density = posterior.interpreted().newDensity().evaluate(position, expected);
        double tolerance = 1e-11 * (1 + Math.abs(density));
        assertThat(density).isFinite();
        assertThat(Arrays.stream(expected).sum()).isFinite();
        assertThat(compiled.evaluate(position, found)).isCloseTo(density, within(tolerance));
        assertThat(found).containsExactly(expected, within(tolerance));
    }
}
