package org.kemiri.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.Posterior;
import org.kemiri.Values;

/** Sums of small differences between Unix times, against the program as written. */
class CancellingSumsTest {
    private static final int ROWS = 3000;
    private static final double ONSET = 1.7e9 + 0.1;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "target += exponential_lpdf(t - onset | 1000);",
                "target += exponential_lpdf(ticks - onset | 1000);",
                "target += -1000 * sum(t - onset);",
                "target += -1000 * sum(ticks - onset);",
                "for (i in 1:N) target += -1000 * (t[i] - onset) - square(scale * (t[i] - onset));",
                "target += 1e5 * mean(t - (ticks + scale));",
                "target += 1000 * sum(t - (onset + scale * (ticks - 1.7e9)));",
                "target += 1000 * sum(scale * (t - onset));",
                "target += 1000 * (sum(t - onset) - sum(ticks - onset));",
                "t ~ double_exponential(onset, scale);",
                "t ~ gumbel(onset, scale);",
                "t ~ logistic(onset, scale);",
                "ticks ~ exp_mod_normal(onset, scale, 1000);"
            })
    void keepTheirDigits(String statement) {
        var random = new Random(1);
        Posterior posterior = Stan.parse(
                        "data { int N; vector[N] t, ticks; } parameters { real onset, scale; } model { " + statement
                                + " }")
                .compile()
                .bind(Values.empty()
                        .with("N", ROWS)
                        .with("t", random.doubles(ROWS, ONSET, ONSET + 0.005).toArray())
                        .with(
                                "ticks",
                                random.ints(ROWS, 1, 6)
                                        .mapToDouble(i -> ONSET + 0.001 * i)
                                        .toArray()));
        double[] point = {ONSET, 0.001};
        double[] found = new double[2];
        double[] expected = new double[2];
        assertThat(posterior.newDensity().evaluate(point, found))
                .isCloseTo(posterior.interpreted().newDensity().evaluate(point, expected), within(1e-7));
        for (int i = 0; i < 2; i++) {
            assertThat(found[i]).isCloseTo(expected[i], within(1e-10 * (1 + Math.abs(expected[i]))));
        }
    }
}
