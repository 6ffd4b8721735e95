package org.kemiri.sampler.internal.diagnose;

import java.util.Arrays;
import org.kemiri.sampler.internal.Vectors;

/** Pareto-smoothed importance sampling (Vehtari, Simpson, Gelman, Yao and Gabry 2024). */
public final class ParetoSmoothing {
    private static final int SHORTEST_TAIL = 5;

    /** The weak prior on the shape is worth this many draws at 0.5. */
    private static final int PRIOR_DRAWS = 10;

    /** A tail whose largest log ratio exceeds its smallest by less than this cannot matter, whatever its shape. */
    private static final double FLAT = 0.1;

    /** @param shape Pareto k: NaN if the ratios have no tail, infinite if they may have one that cannot be fitted */
    public record Estimate(double logDensity, double shape) {}

    /**
     * @param shares the weights, which add up to 1
     * @param shape Pareto k: negative infinity if the ratios have no tail, infinite if they may have one that cannot be fitted
     */
    public record Weights(double[] shares, double shape) {
        /** The number of equal weights that would be worth as much. */
        public double effectiveSize() {
            return 1 / Vectors.dot(shares, shares);
        }
    }

    private record Pareto(double shape, double scale) {
        double quantile(double p) {
            return scale * Math.expm1(-shape * Math.log1p(-p)) / shape;
        }
    }

    private ParetoSmoothing() {}

    /** An observation's log predictive density without itself, from its log density at each of several draws. */
    public static Estimate leaveOut(double[] logDensities) {
        int draws = logDensities.length;
        int tail = tailLength(draws);
        // The lowest densities have the largest ratios. Only those need to be in order.
        double[] sorted = logDensities.clone();
        double cutoff = Quickselect.select(sorted, 0, draws, tail);
        Arrays.sort(sorted, 0, tail);
        double lowest = sorted[0];
        if (lowest == Double.NEGATIVE_INFINITY) {
            return new Estimate(lowest, Double.POSITIVE_INFINITY);
        } else if (cutoff == lowest && Arrays.stream(sorted).allMatch(value -> value == lowest)) {
            return new Estimate(lowest, Double.NaN);
        }
        double threshold = Math.exp(lowest - cutoff);
        double[] excesses = new double[tail];
        Arrays.setAll(excesses, i -> Math.exp(lowest - sorted[tail - 1 - i]) - threshold);
        Pareto fit = tail < SHORTEST_TAIL ? new Pareto(Double.NaN, Double.NaN) : fit(excesses);
        boolean tailless = tail >= SHORTEST_TAIL && !(fit.shape() <= 0.5) && hasNoTail(sorted, tail, cutoff);
        int smoothed = Double.isFinite(fit.shape()) && !tailless ? tail : 0;

        // Weights are relative to the largest ratio. A raw one times its density is always exp(lowest).
        double weights = 0;
        double products = draws - smoothed;
        for (int i = 0; i < smoothed; i++) {
            double weight = Math.min(1, threshold + fit.quantile((tail - i - 0.5) / tail));
            weights += weight;
            products += Math.exp(Math.log(weight) + sorted[i] - lowest);
        }
        for (int i = smoothed; i < draws; i++) {
            weights += Math.exp(lowest - sorted[i]);
        }
        double shape = tailless ? Double.NaN : smoothed > 0 ? fit.shape() : Double.POSITIVE_INFINITY;
        return new Estimate(lowest + Math.log(products / weights), shape);
    }

    /** Importance weights from log ratios, of which one at least is finite. The others get no weight. */
    public static Weights smooth(double[] logRatios) {
        double[] finite = Arrays.stream(logRatios)
                .map(ratio -> Double.isFinite(ratio) ? ratio : Double.NEGATIVE_INFINITY)
                .toArray();
        Ordering ordering = new Ordering(finite);
        int count = finite.length;
        int tail = tailLength(count);
        double highest = ordering.values[count - 1];
        double[] shares =
                Arrays.stream(finite).map(ratio -> Math.exp(ratio - highest)).toArray();
        double shape = Double.POSITIVE_INFINITY;
        if (tail >= SHORTEST_TAIL && highest - ordering.values[count - tail - 1] < FLAT) {
            shape = Double.NEGATIVE_INFINITY;
        } else if (tail >= SHORTEST_TAIL) {
            double threshold = shares[ordering.indices[count - tail - 1]];
            double[] excesses = new double[tail];
            Arrays.setAll(excesses, i -> shares[ordering.indices[count - tail + i]] - threshold);
            Pareto fit = fit(excesses);
            for (int i = 0; i < tail && Double.isFinite(fit.shape()); i++) {
                shape = fit.shape();
                int draw = ordering.indices[count - tail + i];
                shares[draw] = shares[draw] == 0 ? 0 : Math.min(1, threshold + fit.quantile((i + 0.5) / tail));
            }
        }
        Vectors.scale(shares, 1 / Arrays.stream(shares).sum());
        return new Weights(shares, shape);
    }

    private static int tailLength(int draws) {
        return (int) Math.ceil(Math.min(0.2 * draws, 3 * Math.sqrt(draws)));
    }

    /**
     * Whether the ratios are harmless though a Pareto fit, which ignores their scale and assumes no ties, calls them heavy.
     * Those that take few values are judged by their effective number, more gently if many draws share the largest.
     */
    private static boolean hasNoTail(double[] sorted, int tail, double cutoff) {
        double lowest = sorted[0];
        if (cutoff - lowest < FLAT) {
            return true;
        }
        boolean tied = sorted[tail - (int) (tail / 4.0 + 0.5)] == cutoff
                || Arrays.stream(sorted, 0, tail).distinct().count() <= tail / 10;
        double sum = 0;
        double squares = 0;
        for (double logDensity : sorted) {
            double ratio = Math.exp(lowest - logDensity);
            sum += ratio;
            squares += ratio * ratio;
        }
        return tied && sum * sum / squares >= (sorted[SHORTEST_TAIL - 1] == lowest ? tail : sorted.length / 2.0);
    }

    /** The posterior mean of Zhang and Stephens (2009), from an increasing sample, over their grid of rates. */
    private static Pareto fit(double[] sample) {
        int count = sample.length;
        double quartile = sample[(int) (count / 4.0 + 0.5) - 1];
        double[] rates = new double[30 + (int) Math.sqrt(count)];
        double[] logLikelihoods = new double[rates.length];
        for (int j = 0; j < rates.length; j++) {
            rates[j] = 1 / sample[count - 1] + (1 - Math.sqrt(rates.length / (j + 0.5))) / (3 * quartile);
            double shape = shapeAt(rates[j], sample);
            logLikelihoods[j] = count * (Math.log(-rates[j] / shape) - shape - 1);
        }
        double logMean = Vectors.logMeanExp(logLikelihoods);
        double rate = 0;
        for (int j = 0; j < rates.length; j++) {
            rate += rates[j] * Math.exp(logLikelihoods[j] - logMean) / rates.length;
        }
        double shape = shapeAt(rate, sample);
        return new Pareto((shape * count + 0.5 * PRIOR_DRAWS) / (count + PRIOR_DRAWS), -shape / rate);
    }

    /** The mean of log(1 - rate x), from the logarithms of a few products. */
    private static double shapeAt(double rate, double[] sample) {
        double sum = 0;
        double excess = 0; // a product less 1, so that small terms keep their digits
        for (double x : sample) {
            double term = -rate * x;
            if (excess < -0.99 || excess > 1e100 || term > 1e100) {
                sum += Math.log1p(excess);
                excess = 0;
            }
            excess += term + excess * term;
        }
        return (sum + Math.log1p(excess)) / sample.length;
    }
}
