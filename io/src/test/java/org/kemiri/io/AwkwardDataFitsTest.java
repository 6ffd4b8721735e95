package org.kemiri.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.kemiri.InitializationException;
import org.kemiri.Model;
import org.kemiri.Values;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Init;
import org.kemiri.sampler.Sampling;
import org.kemiri.stan.Stan;

/**
 * Whole fits to data that hold zeros or huge offsets. A mean may miss by 0.15 sd: at an ESS of 1000, a false alarm once
 * in 400,000 runs. A gradient that is NaN below h = 1 moves the first by 1.1 sd, and an unguarded QR form the last by 4.
 */
class AwkwardDataFitsTest {
    private static void assertMean(String program, Values data, String name, double mean, double sd) {
        Model model = Stan.parse(program);
        Fit fit = Sampling.defaults().withSeed(1).run(model.compile().bind(data));
        assertThat(fit.get(model.real(name)).mean()).isCloseTo(mean, within(0.15 * sd));
        assertThat(fit.get(model.real(name)).sd()).isCloseTo(sd, within(0.15 * sd));
    }

    @Test
    void aDoseOfZeroCutsNothingOffAPower() {
        Values data = Values.empty()
                .with("dose", new double[] {0, 0, 1, 1, 3, 3, 10, 10, 30, 30, 100, 100})
                .with("y", new double[] {
                    0.028, 0.066, 0.138, 0.008, 0.325, 0.289, 0.457, 0.546, 0.758, 0.753, 0.89, 0.932
                });
        assertMean("""
                data { vector[12] dose, y; }
                parameters { real<lower=0> ed50, h; }
                model {
                  ed50 ~ lognormal(2, 1); h ~ lognormal(0, 0.5);
                  y ~ normal(1 - inv(1 + (dose / ed50) .^ h), 0.08);
                }""", data, "h", 0.947, 0.127);
    }

    @Test
    void aTimeOfZeroUnderARootIsFitted() {
        DoubleUnaryOperator density =
                v -> Math.exp(-v - (Math.pow(1.2 - Math.sqrt(v), 2) + Math.pow(1.9 - 2 * Math.sqrt(v), 2)) / 2);
        double[] moments = new double[3];
        for (double v = 0.0005; v < 30; v += 0.001) {
            for (int k = 0; k < 3; k++) {
                moments[k] += Math.pow(v, k) * density.applyAsDouble(v);
            }
        }
        double mean = moments[1] / moments[0];
        assertMean(
                """
                data { vector[3] t; } parameters { real<lower=0> v; }
                model { v ~ exponential(1); [0.1, 1.2, 1.9] ~ normal(sqrt(v * t), 1); }""",
                Values.empty().with("t", new double[] {0, 1, 4}),
                "v",
                mean,
                Math.sqrt(moments[2] / moments[0] - mean * mean));
    }

    @Test
    void theLogOfADoseOfZeroLeavesThePrior() {
        assertMean("""
                transformed data { real dose = 0; } parameters { real a; real<lower=0> slope; }
                model { a ~ std_normal(); slope ~ lognormal(0, 1); 0.1 ~ normal(inv_logit(slope * (log(dose) - a)), 1); }""", Values.empty(), "a", 0, 1);
    }

    @Test
    void aStartWithAnInfiniteSlopeNamesTheParameterAndTheLine() {
        Model model = Stan.parse(
                "parameters { real a, slope; }\nmodel {\n a ~ std_normal();\n 1 ~ normal(cbrt(slope), 1); }");
        assertThatThrownBy(() -> Sampling.defaults()
                        .withInit(Init.within(0))
                        .run(model.compile().bind(Values.empty())))
                .isInstanceOf(InitializationException.class)
                .hasMessageContainingAll("The derivative in slope is Infinity", ":4");
    }

    @Test
    void aDelayBetweenUnixTimesKeepsItsDigits() {
        int rows = 100_000;
        var random = new Random(1);
        double[] sent = random.doubles(rows, 1.7e9, 1.7e9 + 3600).sorted().toArray();
        double[] received = IntStream.range(0, rows)
                .mapToDouble(i -> sent[i] + random.nextGaussian(0.02, 0.001))
                .toArray();
        double delay = IntStream.range(0, rows)
                .mapToDouble(i -> received[i] - sent[i])
                .average()
                .orElseThrow();
        assertMean(
                """
                data { int N; vector[N] sent, received; } parameters { real delay; real<lower=0> sigma; }
                model { delay ~ normal(0, 1); sigma ~ normal(0, 1); received ~ normal(sent + delay, sigma); }""",
                Values.empty().with("N", rows).with("sent", sent).with("received", received),
                "delay",
                delay,
                0.001 / Math.sqrt(rows));
    }
}
