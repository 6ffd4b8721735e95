package org.kemiri.sampler;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.Recorder;
import org.kemiri.Target;
import org.kemiri.sampler.internal.Vectors;

/**
 * A posterior on which a sampler can go wrong without a warning, or never arrive. Its draws hold the coordinates and one
 * quantity {@code u}, whose mean and sd are known.
 *
 * @param misses whether the estimates of {@code u} are wrong
 */
record Pitfall(
        String name,
        int dimension,
        LogDensity density,
        ToDoubleFunction<double[]> u,
        double mean,
        double sd,
        Predicate<Summary.Row> misses)
        implements Target {

    enum Outcome {
        RIGHT,
        /** The summary has a serious problem, though every chain arrived. */
        FLAGGED,
        /** The summary has none. */
        WRONG,
        /** A chain stood still, or far from the posterior. */
        FROZEN
    }

    /** How many default fits, from seeds 1 to {@code seeds}, end in each way. */
    Map<Outcome, Integer> outcomes(Sampler sampler, int seeds) {
        Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);
        Arrays.stream(Outcome.values()).forEach(outcome -> counts.put(outcome, 0));
        for (int seed = 1; seed <= seeds; seed++) {
            Fit fit = Sampling.defaults()
                    .withSampler(sampler)
                    .withSeed(seed)
                    .withThreads(1)
                    .run(this);
            counts.merge(judge(fit), 1, Integer::sum);
        }
        return counts;
    }

    Outcome judge(Fit fit) {
        for (double[] chain : fit.real("u").byChain()) {
            double centre = Vectors.mean(chain, 0, chain.length);
            double spread = Math.sqrt(Vectors.variance(chain, 0, chain.length));
            if (!(Math.abs(centre - mean) < 10 * sd && spread > sd / 100)) {
                return Outcome.FROZEN;
            }
        }
        if (!fit.summary().isReliable()) {
            return Outcome.FLAGGED;
        }
        return misses.test(fit.summary().row("u")) ? Outcome.WRONG : Outcome.RIGHT;
    }

    /** Across a ridge, 3% of the mass is ten times as wide as the rest. A fit that never goes there finds an sd of 1. */
    static Pitfall rareWideComponent(int dimension, double otherScale) {
        return ridge("rare wide component", dimension, otherScale, 0.03, 0, 10, row -> row.sd() < 1.25);
    }

    /** Across a ridge, 5% of the mass lies 6 standard deviations out. */
    static Pitfall minorMode(int dimension, double otherScale) {
        return ridge("minor mode", dimension, otherScale, 0.05, 6, 1, missesMean(0.3));
    }

    /** In two dimensions u is a - b, and a + b has sd 10. More are normal with {@code otherScale}, and all are rotated. */
    private static Pitfall ridge(
            String name,
            int dimension,
            double otherScale,
            double weight,
            double centre,
            double width,
            Predicate<Summary.Row> misses) {
        double[][] axes = dimension == 2 ? new double[][] {{1, -1}, {1, 1}} : rotation(dimension);
        LogDensity density = seenAlong(axes, (z, gradient) -> {
            double score = (z[0] - centre) / width;
            double major = Math.log(1 - weight) - 0.5 * z[0] * z[0];
            double minor = Math.log(weight / width) - 0.5 * score * score;
            double minorShare = 1 / (1 + Math.exp(major - minor));
            double logDensity = Math.max(major, minor) + Math.log1p(Math.exp(-Math.abs(major - minor)));
            gradient[0] = -(1 - minorShare) * z[0] - minorShare * score / width;
            for (int i = 1; i < dimension; i++) {
                double scale = i == 1 ? 10 : otherScale;
                gradient[i] = -z[i] / (scale * scale);
                logDensity += 0.5 * z[i] * gradient[i];
            }
            return logDensity;
        });
        double mean = weight * centre;
        double sd = Math.sqrt(1 - weight + weight * (width * width + centre * centre) - mean * mean);
        String label = name + " in " + dimension + (dimension == 2 ? "" : ", others " + otherScale);
        return new Pitfall(label, dimension, density, q -> Vectors.dot(axes[0], q), mean, sd, misses);
    }

    /** A Poisson regression on predictors that reach 100. The moments of the intercept are by importance sampling. */
    static Pitfall naturalUnits() {
        double[][] predictors = {
            {
                10, 19, -29, 19, -2, 1, 8, -13, 29, -27, -14, -7, 4, -6, -23, -28, -30, -28, -21, 30, -19, 9, 15, -16,
                -13, -4, -14, 29, -20, 24
            },
            {
                36, 42, -46, -13, 15, -1, 20, 21, 20, -53, 56, 7, 49, -28, -17, 46, -38, -53, -15, 22, -46, 45, -19,
                -33, 5, 48, 46, 45, -23, -58
            },
            {
                56, 42, 54, -100, -93, 1, -33, -13, 87, -60, 6, -35, -41, 62, -70, -37, -77, -71, -44, 40, 16, -10, -66,
                60, 60, -53, -88, -36, -71, 60
            }
        };
        int[] counts = {3, 7, 6, 5, 7, 6, 3, 6, 6, 4, 3, 0, 4, 11, 0, 1, 1, 4, 6, 8, 4, 6, 6, 4, 1, 3, 0, 5, 4, 6};
        LogDensity density = (q, gradient) -> {
            double logDensity = 0;
            for (int i = 0; i < q.length; i++) {
                double offset = i == 0 ? q[0] - 1 : q[i];
                gradient[i] = -offset * (i == 0 ? 1 : 1e4);
                logDensity += 0.5 * offset * gradient[i];
            }
            for (int row = 0; row < counts.length; row++) {
                double[] x = {1, predictors[0][row], predictors[1][row], predictors[2][row]};
                double logRate = Vectors.dot(x, q);
                logDensity += counts[row] * logRate - Math.exp(logRate);
                Vectors.addScaled(gradient, counts[row] - Math.exp(logRate), x);
            }
            return logDensity;
        };
        return new Pitfall("natural units", 4, density, q -> q[0], 1.497872, 0.088214, missesMean(1.497872));
    }

    /**
     * Each coordinate, less {@code correlation} times the last, is a multiple of the logarithm of a gamma variate with
     * shape 2. So the density falls exponentially on one side, and has no curvature on the other.
     */
    static Pitfall logGammas(int dimension, double correlation, double scale) {
        double[][] axes = Vectors.zeros(dimension, dimension);
        axes[0][0] = 1 / scale;
        for (int i = 1; i < dimension; i++) {
            axes[i][i] = 1 / (scale * Math.sqrt(1 - correlation * correlation));
            axes[i][i - 1] = -correlation * axes[i][i];
        }
        LogDensity density = seenAlong(axes, (z, gradient) -> {
            Arrays.setAll(gradient, i -> 2 - Math.exp(z[i]));
            return Arrays.stream(z).map(each -> 2 * each - Math.exp(each)).sum();
        });
        double digamma = 0.4227843351, trigamma = Math.PI * Math.PI / 6 - 1;
        return new Pitfall(
                "log-gammas in " + dimension + ", correlation " + correlation + ", scale " + scale,
                dimension,
                density,
                q -> Vectors.dot(axes[dimension - 1], q),
                digamma,
                Math.sqrt(trigamma),
                missesMean(digamma));
    }

    private static Predicate<Summary.Row> missesMean(double mean) {
        return row -> Math.abs(row.mean() - mean) > 4.5 * row.mcseMean();
    }

    /** The density of q, given that of its products with {@code axes}. */
    private static LogDensity seenAlong(double[][] axes, LogDensity density) {
        return (q, gradient) -> {
            double[] z = new double[q.length], slopes = new double[q.length];
            Arrays.setAll(z, i -> Vectors.dot(axes[i], q));
            double logDensity = density.evaluate(z, slopes);
            Arrays.fill(gradient, 0);
            for (int i = 0; i < axes.length; i++) {
                Vectors.addScaled(gradient, slopes[i], axes[i]);
            }
            return logDensity;
        };
    }

    private static double[][] rotation(int dimension) {
        var rng = new SplittableRandom(dimension);
        double[][] axes = new double[dimension][];
        for (int i = 0; i < dimension; i++) {
            axes[i] = rng.doubles(dimension, -1, 1).toArray();
            for (int j = 0; j < i; j++) {
                Vectors.addScaled(axes[i], -Vectors.dot(axes[i], axes[j]), axes[j]);
            }
            Vectors.scale(axes[i], 1 / Vectors.norm(axes[i]));
        }
        return axes;
    }

    @Override
    public LogDensity newDensity() {
        return density;
    }

    @Override
    public Layout layout() {
        return new Layout.Builder()
                .add("q", Layout.Role.PARAMETER, false, List.of(dimension))
                .add("u", Layout.Role.TRANSFORMED, false, List.of())
                .build();
    }

    @Override
    public Recorder newRecorder() {
        return (position, rng, row) -> {
            System.arraycopy(position, 0, row, 0, dimension);
            row[dimension] = u.applyAsDouble(position);
        };
    }

    @Override
    public String toString() {
        return name;
    }
}
