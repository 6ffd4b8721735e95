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
    REGRESSION(2000, 8),
    /** A matrix product under SIMD exponentials and logarithms. */
    LOGISTIC(2000, 8),
    /** The same in one short block, where fixed costs count. */
    SHORT(50, 3),
    /** The same with too many columns to fuse, so that the product is a routine. */
    WIDE(800, 60),
    /** Crossed groups: gathers forwards, scattered sums backwards. */
    GATHERS(2000, 8),
    MIXTURE(2000, 8),
    /** Log gamma functions of counts. */
    COUNTS(2000, 8),
    /** The kernels for the error of Stirling's formula, on both sides of 1. */
    STIRLING(2000, 3),
    /** The kernels for log gamma and digamma. */
    LOG_GAMMA(2000, 3),
    /** The kernels for the normal distribution function. */
    PROBIT(2000, 3),
    /** A loop that carries state, and so stays scalar. */
    RECURSION(2000, 8),
    /** A triangular solve that becomes part of the loop over rows. */
    SMALL_SOLVE(2000, 4),
    /** A small matrix times a long one, which becomes a loop too. */
    THIN_PRODUCT(2000, 3),
    /** A basis whose columns are constant over most rows. */
    CHANGE_POINTS(2000, 24),
    /** A sparse matrix with rows of different lengths. */
    SPARSE(2000, 20),
    /** A softmax over segments of different lengths. */
    RAGGED(2000, 3),
    /** Logarithms of a few parameters, in loops that the data cut short. */
    HISTORIES(2000, 10),
    /** A small Cholesky factor of a different order for each subject. */
    SMALL_FACTORS(200, 8),
    /** One matrix times a new vector in each pass. */
    PRODUCT_IN_LOOP(200, 40),
    /** Sliding dot products, in a recursion and after it. */
    CONVOLUTION(500, 30),
    /** A triangular solve that is too large to write out, for many rows. */
    MANY_SOLVES(300, 12),
    /** The forward algorithm, by {@code log_sum_exp}. */
    FORWARD(400, 3),
    /** A {@code while} loop that counts, up to a limit in the data. */
    STAGES(2000, 3),
    CHOLESKY(64, 8),
    ODE(20, 8);

    private final int rows;
    private final int features;

    Workload(int rows, int features) {
        this.rows = rows;
        this.features = features;
    }

    public Model model() {
        String text = StanWorkloads.text(this);
        return text != null ? Stan.parse(text) : new Java(this);
    }

    /** The same numbers in every build, as nothing of Kemiri's draws them. */
    public Values data() {
        Random rng = new Random(1);
        double[][] x = new double[rows][];
        Arrays.setAll(
                x,
                row -> DoubleStream.generate(rng::nextGaussian).limit(features).toArray());
        double[] y = Stream.of(x)
                .mapToDouble(row -> outcome(0.5 * row[0] - 0.3 * row[1] + rng.nextGaussian()))
                .toArray();
        return Values.empty()
                .with("N", rows)
                .with("K", features)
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
            case LOGISTIC, SHORT, WIDE, GATHERS, PROBIT, SPARSE -> latent > 0 ? 1 : 0;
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
                case LOGISTIC, SHORT, WIDE -> observe("y", n, bernoulliLogit(line()));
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
