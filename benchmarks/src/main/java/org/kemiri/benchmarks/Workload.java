package org.kemiri.benchmarks;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.kemiri.Continuous;
import org.kemiri.Dim;
import org.kemiri.Mat;
import org.kemiri.Model;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.Vec;
import org.kemiri.stan.Stan;

/** A model for each kind of loop that the compiler has to make fast, with simulated data. */
public enum Workload {
    /** A sum of squares, which reduces to a QR factor. */
    REGRESSION,
    /** A matrix product under SIMD exponentials and logarithms. */
    LOGISTIC,
    /** Crossed groups: gathers forwards, scattered sums backwards. */
    GATHERS,
    MIXTURE,
    /** Log gamma functions of counts. */
    COUNTS,
    /** A loop that carries state, and so stays scalar. */
    RECURSION,
    CHOLESKY,
    ODE;

    private static final int ROWS = 2000;
    private static final int FEATURES = 8;
    private static final String EPIDEMIC = """
            functions {
              vector rates(real t, vector y, real spread, real recovery) {
                return [-spread * y[1] * y[2], (spread * y[1] - recovery) * y[2]]';
              }
            }
            data { int N; vector[N] y; }
            parameters { real<lower=0> spread, recovery, sigma; }
            model {
              array[N] vector[2] state = ode_rk45(rates, [0.99, 0.01]', 0, linspaced_array(N, 1, N), 3 * spread, recovery);
              [spread, recovery, sigma] ~ lognormal(0, 1);
              y ~ normal(state[:, 2], sigma);
            }
            """;

    public Model model() {
        return this == ODE ? Stan.parse(EPIDEMIC) : new Java(this);
    }

    /** The same numbers in every build, as nothing of Kemiri's draws them. */
    public Values data() {
        int rows = this == ODE ? 20 : this == CHOLESKY ? 64 : ROWS;
        Random rng = new Random(1);
        double[][] x = new double[rows][];
        Arrays.setAll(
                x,
                row -> DoubleStream.generate(rng::nextGaussian).limit(FEATURES).toArray());
        double[] y = Stream.of(x)
                .mapToDouble(row -> outcome(0.5 * row[0] - 0.3 * row[1] + rng.nextGaussian()))
                .toArray();
        return Values.empty()
                .with("N", rows)
                .with("K", FEATURES)
                .with("x", NdArray.of(x))
                .with("person", NdArray.of(rng.ints(rows, 1, 101).toArray()))
                .with("item", NdArray.of(rng.ints(rows, 1, 21).toArray()))
                .with("y", NdArray.of(y));
    }

    public Posterior posterior() {
        return model().compile().bind(data());
    }

    private double outcome(double latent) {
        return switch (this) {
            case LOGISTIC, GATHERS -> latent > 0 ? 1 : 0;
            case COUNTS -> Math.floor(Math.exp(1 + latent));
            case MIXTURE -> latent + 2 * Math.signum(latent);
            default -> latent;
        };
    }

    private static final class Java extends Model {
        private final Dim n = dim("N");
        private final Dim k = dim("K");
        private final Mat x = data("x", n, k);
        private final Real alpha = param("alpha", normal(0, 2));

        Java(Workload workload) {
            switch (workload) {
                case REGRESSION -> observe("y", n, normal(line(), scale("sigma")));
                case LOGISTIC -> observe("y", n, bernoulliLogit(line()));
                case GATHERS ->
                    observe(
                            "y",
                            n,
                            bernoulliLogit(effect("person").plus(effect("item")).plus(alpha)));
                case MIXTURE ->
                    observe(
                            "y",
                            n,
                            mixture(
                                    param("share", beta(2, 2)),
                                    normal(alpha, scale("low")),
                                    normal(alpha.plus(scale("gap")), scale("high"))));
                case COUNTS -> observe("y", n, negativeBinomialLog(line(), scale("precision")));
                case RECURSION -> observe("y", n, garch());
                default -> observe("y", n, multiNormal(alpha, kernel()));
            }
        }

        private Vec line() {
            return x.times(param("beta", k, normal(0, 1))).plus(alpha);
        }

        private Real scale(String name) {
            return param(name, halfNormal(2));
        }

        private Vec effect(String name) {
            Dim groups = dim(name + "s");
            return param(
                            name + "_effect",
                            groups,
                            normal(0, scale(name + "_sd")).nonCentred())
                    .at(index(name, n, groups));
        }

        private Continuous garch() {
            Real floor = scale("floor");
            Real react = param("react", beta(2, 2));
            Real persist = param("persist", beta(2, 2)).times(react.oneMinus());
            return recurrence(
                    floor,
                    v -> normal(alpha, v.sqrt()),
                    (v, y) -> floor.plus(react.times(y.minus(alpha).square())).plus(persist.times(v)));
        }

        private Mat kernel() {
            Mat correlation = x.column(0)
                    .differences()
                    .div(scale("length"))
                    .square()
                    .times(-0.5)
                    .exp();
            return correlation.times(scale("variance")).plusDiagonal(scale("noise"));
        }
    }
}
