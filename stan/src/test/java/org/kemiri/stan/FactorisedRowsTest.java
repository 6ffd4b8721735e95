package org.kemiri.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.Posterior;
import org.kemiri.Values;

/** Sums of squares whose residuals are far smaller than their terms, against the program as written. */
class FactorisedRowsTest {
    private static final int ROWS = 20_000;
    private static final double NOISE = 1e-3;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "y ~ normal(x + a, s); | 1.7e9 | 3600",
                "y ~ normal(a + b * x, s); | 1.7e9 | 3600",
                "y ~ normal(a + b * x, s); | 0 | 1e10",
                "y ~ normal(x + a, s * (1 + group)); | -4e10 | 1",
                "y ~ normal_id_glm(append_col(x, group), a, [b, b - 1]', s); | 1.7e9 | 3600",
                "target += -dot_self(y - b * x - a) / (2 * s ^ 2); | 1e8 | 1e8",
                "y ~ normal(a + b * x, s); | 10 | 5"
            })
    void keepTheDigitsOfTheRows(String statement, double offset, double range) {
        var random = new Random(1);
        double[] x = new double[ROWS];
        double[] y = new double[ROWS];
        double[] group = new double[ROWS];
        for (int i = 0; i < ROWS; i++) {
            x[i] = offset + range * i / ROWS;
            y[i] = x[i] + 0.02 + NOISE * random.nextGaussian();
            group[i] = i % 2;
        }
        Posterior posterior = Stan.parse("data { int N; vector[N] y, x, group; } parameters { real a, b, s; } model { "
                        + statement + " }")
                .compile()
                .bind(Values.empty().with("N", ROWS).with("x", x).with("y", y).with("group", group));
        double[] point = {0.02, 1, NOISE};
        double[] found = new double[3];
        double[] expected = new double[3];
        assertThat(posterior.newDensity().evaluate(point, found))
                .isCloseTo(posterior.interpreted().newDensity().evaluate(point, expected), within(1e-5));
        double standardError = NOISE / Math.sqrt(ROWS);
        assertThat(found[0]).isCloseTo(expected[0], within(1e-6 / standardError));
    }
}
