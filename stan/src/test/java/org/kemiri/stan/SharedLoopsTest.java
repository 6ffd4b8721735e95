package org.kemiri.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.LogDensity;
import org.kemiri.Posterior;
import org.kemiri.Values;
import org.kemiri.internal.threads.SpareThreads;

/** Long loops run in chunks, whose sum is the interpreter's and has the same bits on any number of threads. */
class SharedLoopsTest {
    private static final int GROUPS = 50;

    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void aRegressionIsShared() {
        check("for (n in 1:N) y[n] ~ poisson_log(a * x[n] + u[g[n]]);", 300_001);
    }

    @Test
    void aRejectionInOneChunkRejectsThePointAndLeavesNothingBehind() {
        Posterior posterior = posterior(
                "for (n in 1:N) { real r = 2 + x[n]; if (n == 7000 && a > 5) reject(n); while (r > 0.3) r *= inv_logit(u[g[n]]); target += r; }",
                30_000);
        LogDensity density = posterior.newDensity();
        double[] position = new double[posterior.dimension()];
        Arrays.fill(position, 0.5);
        double[] outside = position.clone();
        outside[0] = 6;
        double[] expected = evaluate(density, position);
        AtomicInteger shared = new AtomicInteger();
        SpareThreads.grant(shared::incrementAndGet, () -> {
            assertThat(density.evaluate(outside, new double[outside.length])).isEqualTo(Double.NEGATIVE_INFINITY);
            assertThat(evaluate(density, position)).isEqualTo(expected);
        });
        assertThat(shared).hasPositiveValue();
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "target += reduce_sum(part_lpmf, y, 1, x, g, u, a);",
                "vector[N] v = exp(a * x + u[g]); x ~ normal(v, mean(v));",
                "for (n in 1:N) if (y[n] > 0) target += student_t_lccdf(x[n] | 4, u[g[n]], s); else x[n] ~ normal(a, s);",
                "for (n in 1:N) { real r = s * (2 + x[n]); while (r > 0.3) r *= inv_logit(u[g[n]]); target += r; }",
                "for (n in 1:N %/% 30) target += sum(matrix_exp([[a, x[n]], [s, u[g[n]]]]));",
                "for (n in 1:N %/% 1000) target += ode_rk45(decay, [s]', 0, {2 + x[n]}, u[g[n]])[1, 1];",
                "target += map_rect(job, [a, s]', rep_array(u[1:2], 16), rep_array(to_array_1d(x[1:20000]), 16), rep_array({1}, 16));"
            })
    void soAreOtherKinds(String statements) {
        check(statements, 300_001);
    }

    private void check(String statements, int rows) {
        Posterior posterior = posterior(statements, rows);
        double[] position = random.doubles(posterior.dimension(), -1, 1).toArray();
        double[] alone = evaluate(posterior.newDensity(), position);
        double[] expected = evaluate(posterior.interpreted().newDensity(), position);
        assertThat(expected[position.length]).isFinite();
        assertThat(alone).containsExactly(expected, within(1e-10 * (rows + Math.abs(expected[position.length]))));

        LogDensity density = posterior.newDensity();
        AtomicInteger shared = new AtomicInteger();
        SpareThreads.grant(() -> 1 + shared.getAndIncrement() % 3, () -> {
            for (int round = 0; round < 3; round++) {
                evaluate(density, random.doubles(position.length, -1, 1).toArray());
                assertThat(evaluate(density, position)).isEqualTo(alone);
            }
        });
        assertThat(shared).hasPositiveValue();
    }

    private Posterior posterior(String statements, int rows) {
        return Stan.parse("""
                    functions {
                      real part_lpmf(array[] int y, int from, int to, vector x, array[] int g, vector u, real a) {
                        return poisson_log_lpmf(y | a * x[from:to] + u[g[from:to]]);
                      }
                      vector decay(real t, vector y, real rate) { return -rate * y; }
                      vector job(vector common, vector own, data array[] real x, data array[] int unused) {
                        return [student_t_lpdf(x | 3, common[1] + own[1], common[2])]';
                      }
                    }
                    data { int N, J; vector[N] x; array[N] int y, g; }
                    parameters { real a; real<lower=0> s; vector[J] u; }
                    """ + "model { " + statements + " }")
                .compile()
                .bind(Values.empty()
                        .with("N", rows)
                        .with("J", GROUPS)
                        .with("x", random.doubles(rows, -1, 1).toArray())
                        .with("y", random.ints(rows, 0, 3).toArray())
                        .with("g", random.ints(rows, 1, GROUPS + 1).toArray()));
    }

    /** The gradient, then the log density. */
    private static double[] evaluate(LogDensity density, double[] position) {
        double[] gradient = new double[position.length];
        double value = density.evaluate(position, gradient);
        double[] both = Arrays.copyOf(gradient, gradient.length + 1);
        both[gradient.length] = value;
        return both;
    }
}
