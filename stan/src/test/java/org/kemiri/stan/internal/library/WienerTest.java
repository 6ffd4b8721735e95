package org.kemiri.stan.internal.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.LogDensity;
import org.kemiri.Posterior;
import org.kemiri.Recorder;
import org.kemiri.Values;
import org.kemiri.stan.Stan;

class WienerTest {
    private static final Map<String, LogDensity> DENSITIES = new HashMap<>();
    private static final int DRAWS = 20_000;

    /** Kolmogorov's distance, which right draws exceed about once in 10,000 runs. */
    private static final double LIMIT = 2.23 / Math.sqrt(DRAWS);

    @ParameterizedTest
    @CsvFileSource(resources = "wiener.csv")
    void hardPointsKeepTheirDigits(String function, String operands, String answers) {
        double[] point = numbers(operands);
        double[] expected = numbers(answers);
        String rest = IntStream.range(1, point.length)
                .mapToObj(i -> "x[" + (i + 1) + "]")
                .collect(Collectors.joining(", "));
        String call = "wiener_" + function + (function.equals("lpdf") ? "(x[1] | " : "_unnorm(x[1], ") + rest + ")";
        LogDensity density = DENSITIES.computeIfAbsent(
                call,
                text -> Expressions.program(
                                "parameters { vector[" + point.length + "] x; } model { target += " + text + "; }")
                        .newDensity());
        double[] gradient = new double[point.length];
        assertThat(density.evaluate(point, gradient))
                .isCloseTo(expected[0], within(1e-10 * Math.abs(expected[0]) + 1e-13));
        for (int i = 0; i < point.length; i++) {
            double slope = expected[1 + i];
            if (Double.isNaN(slope)) {
                assertThat(gradient[i]).isFinite();
            } else {
                assertThat(gradient[i]).as("operand %d", i + 1).isCloseTo(slope, within(1e-7 * Math.abs(slope) + 1e-9));
            }
        }
    }

    /** Each expression is 0, and so is its derivative. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        wiener_lpdf([1, 2] | a, 0.2, p, {c, 1}) - wiener_lpdf(1 | a, 0.2, p, c) - wiener_lpdf(2 | a, 0.2, p, 1)
        wiener_lpdf(1 | a, 0.2, p, c, b, 1e-3) - wiener_lpdf(1 | a, 0.2, p, c, b, 0 * x, 0 * x, 1e-3)
        wiener_lcdf_unnorm(1, a, 0.2, p, c, 1e-3) - wiener_lcdf_unnorm(1, a, 0.2, p, c, 1e-9, 1e-9, 1e-14)
        exp(wiener_lcdf_unnorm(positive_infinity(), a, 0.2, p, c)) + exp(wiener_lccdf_unnorm(0, a, 0.2, 1 - p, -c)) - 1
        exp(wiener_lcdf_unnorm(1e9, a, 0, p, c, b, 0.1, 2)) + exp(wiener_lccdf_unnorm(-1, a, 0, 1 - p, -c, b, 0.1, 2)) - 1
        exp(wiener_lcdf_unnorm(0.1, a, 0.2, p, c)) + exp(wiener_lccdf_unnorm(positive_infinity(), a, 0.2, p, c))
        signed_wiener_lpdf([1, -2] | a, 0.2, p, c) - wiener_lpdf(1 | a, 0.2, p, c) - wiener_lpdf(2 | a, 0.2, 1 - p, -c)
        exp(signed_wiener_lpdf(-0.1 | a, 0.2, p, c))
        """)
    void theFormsAgree(String difference) {
        double[] gradient = new double[1];
        double value =
                Expressions.posterior(difference).newDensity().evaluate(new double[] {Expressions.POINT}, gradient);
        assertThat(new double[] {value, gradient[0]}).containsExactly(new double[2], within(1e-9));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        wiener_lpdf(0.1 | a, 0.2, p, c); must be above the non-decision time 0.2, but is 0.1
        wiener_lpdf(1 | a, 0.2, 0.9, c, 0, 0.3, 0); a bias of 0.9 with a range of 0.3 passes a boundary
        wiener_lccdf_unnorm(1, -a, 0.2, p, c); boundary separation must be positive
        """)
    void aBadValueRejectsThePoint(String expression, String message) {
        assertThat(Expressions.posterior(expression).explain(new double[1]).orElseThrow())
                .contains(message);
    }

    @ParameterizedTest
    @CsvSource({"1.5, 0.4, 0.8", "1, 0.5, 0", "2, 0.05, -1", "0.5, 0.97, -30"})
    void drawsFollowTheDistributionFunction(double separation, double bias, double drift) {
        assertThat(distance(
                        separation,
                        bias,
                        drift,
                        "wiener_rng(gap, 0.2, bias, drift)",
                        "early(t, gap, bias, drift) / early(1e9, gap, bias, drift)"))
                .isLessThan(LIMIT);
        assertThat(distance(
                        separation,
                        bias,
                        drift,
                        "signed_wiener_rng(gap, 0.2, bias, drift)",
                        "t > 0 ? early(t, gap, bias, drift) : 1 - early(-t, gap, 1 - bias, -drift)"))
                .isLessThan(LIMIT);
    }

    @Test
    void drawsWithAnotherDriftAreCaught() {
        assertThat(distance(
                        1.5,
                        0.4,
                        0.8,
                        "wiener_rng(gap, 0.2, bias, 1.5 * drift)",
                        "early(t, gap, bias, drift) / early(1e9, gap, bias, drift)"))
                .isGreaterThan(LIMIT);
    }

    /** @param uniform a function of the draw t that should be uniform */
    private static double distance(double separation, double bias, double drift, String draw, String uniform) {
        Posterior posterior = Stan.parse("""
                functions { real early(real t, real gap, real bias, real drift) { return exp(wiener_lcdf_unnorm(t, gap, 0.2, bias, drift)); } }
                parameters { real gap, bias, drift; } generated quantities { real t = %s; real share = %s; }""".formatted(draw, uniform)).compile().bind(Values.empty());
        Recorder recorder = posterior.newRecorder();
        var random = new SplittableRandom(1);
        double[] row = new double[5];
        double[] shares = new double[DRAWS];
        for (int i = 0; i < DRAWS; i++) {
            recorder.record(new double[] {separation, bias, drift}, random, row);
            shares[i] = row[4];
        }
        Arrays.sort(shares);
        return IntStream.range(0, DRAWS)
                .mapToDouble(i -> Math.abs(shares[i] - (i + 0.5) / DRAWS))
                .max()
                .orElseThrow();
    }

    private static double[] numbers(String text) {
        return Arrays.stream(text.split(" ")).mapToDouble(Double::parseDouble).toArray();
    }
}
