package org.kemiri.benchmarks;

import java.util.Set;
import java.util.SplittableRandom;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.Simulation;
import org.kemiri.sbc.Simulations;
import org.kemiri.stan.Stan;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** For each way of drawing: one data set of 100 rows, and a whole SBC simulation, which includes one. */
@SuppressWarnings("NullAway.Init") // JMH fills the fields
public class SimulationBenchmark extends Timed {
    private static final int ROWS = 100;

    /** The declarations of an outcome, and its statements given {@code a}, {@code s} and {@code mu}. */
    public enum Way {
        FORWARDS("vector[N] y;", "y ~ normal(mu, s);"),
        THROUGH("vector[N] y;", "vector[N] logged = log(y); logged ~ normal(mu, s);"),
        CENSORED(
                "vector[N] y; array[N] int flag;",
                "for (n in 1:N) target += flag[n] ? normal_lccdf(y[n] | mu[n], s) : normal_lpdf(y[n] | mu[n], s);"),
        ENUMERATION(
                "array[N] int<lower=0> y;", "for (n in 1:N) target += y[n] * mu[n] - exp(mu[n]) - lgamma(y[n] + 1);"),
        INVERSION("vector[N] y;", "for (n in 1:N) target += -abs(y[n] - mu[n]) / s - log(s);"),
        FILTER("vector[N] y;", """
                real level = 0; real P = 1;
                for (n in 1:N) {
                  real error = y[n] - mu[n] - level;
                  target += -0.5 * (log(P + 1) + error^2 / (P + 1));
                  level += P / (P + 1) * error;
                  P = P / (P + 1) + s^2;
                }"""),
        NORMAL_VECTOR("vector[N] y;", "target += -0.5 * dot_self(cumulative_sum(y - mu) / s) - N * log(s);"),
        PATHS("vector[N] y;", """
                vector[2] f = log([0.5, 0.5]');
                for (n in 1:N)
                  f = [log_mix(0.9, f[1], f[2]) + normal_lpdf(y[n] | mu[n] - 3, s),
                       log_mix(0.9, f[2], f[1]) + normal_lpdf(y[n] | mu[n] + 3, s)]';
                target += log_sum_exp(f);"""),
        MCMC("vector[N] y;", "sum(a) ~ normal(0, 0.1); y ~ normal(mu, s);");

        private final String outcome;
        private final String statements;

        Way(String outcome, String statements) {
            this.outcome = outcome;
            this.statements = statements;
        }
    }

    @Param
    public Way way;

    private final SplittableRandom rng = new SplittableRandom(1);
    private Values design;
    private Program generator;
    private Simulations simulations;
    private int number;

    @Setup
    public void prepare() {
        Program model = Stan.parse(
                        "data { int N; vector[N] x; " + way.outcome + " } parameters { vector[2] a; real<lower=0> s; }"
                                + " model { vector[N] mu = a[1] + a[2] * x; a ~ normal(0, 0.5); s ~ lognormal(0, 0.3); "
                                + way.statements + " }")
                .compile();
        design = Values.empty()
                .with("N", ROWS)
                .with("x", rng.doubles(ROWS, -2, 2).toArray());
        if (way == Way.CENSORED) {
            design = design.with("y", new double[ROWS])
                    .with("flag", rng.ints(ROWS, 0, 2).toArray());
        }
        generator = model.generator(model.observed(), Set.of()).varying(Set.of());
        simulations = Sbc.of(model, design).prepare();
    }

    @Benchmark
    public double[] draw() {
        Posterior bound = generator.bind(design);
        double[] row = new double[bound.layout().width()];
        bound.newRecorder().record(new double[0], rng, row);
        return row;
    }

    @Benchmark
    public Simulation drawAndFit() {
        number = number % 250 + 1;
        return simulations.simulate(number);
    }
}
