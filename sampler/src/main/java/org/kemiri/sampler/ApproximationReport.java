package org.kemiri.sampler;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.kemiri.sampler.internal.diagnose.ParetoSmoothing;
import org.kemiri.util.internal.Decimals;
import org.kemiri.util.internal.Plural;

/**
 * How far the draws of an approximation can be trusted. It is judged by the weights that would turn it into the
 * posterior: the ratios of the two densities at many of its own draws, the proposals.
 *
 * @param method the approximation's name, with any settings
 * @param resampled whether the draws were chosen among the proposals by those weights
 * @param paretoK the shape of the weights' upper tail (Vehtari and others 2024). Above 0.7 the approximation misses
 *     part of the posterior. It is negative infinity if the weights have no tail, and NaN if they are not known
 * @param effectiveDraws how many exact draws the draws are worth, by the weights; NaN if those are not known
 * @param evaluations every evaluation of the density, with or without its gradient
 */
public record ApproximationReport(
        String method,
        int proposals,
        boolean resampled,
        double paretoK,
        double effectiveDraws,
        long evaluations,
        List<Problem> problems) {
    private static final double SHAPE_LIMIT = 0.7;
    private static final int FEWEST_EFFECTIVE = 100;

    public ApproximationReport {
        problems = List.copyOf(problems);
    }

    /**
     * Judges another program's draws, which were not resampled.
     *
     * @param logRatios the posterior's log density less the approximation's at each draw; none if they are not known
     */
    public static ApproximationReport ofLogRatios(String method, double[] logRatios) {
        if (Arrays.stream(logRatios).noneMatch(Double::isFinite)) {
            Problem unknown = new Problem(
                    Problem.Kind.POOR_APPROXIMATION,
                    true,
                    "These are the draws of an approximation, and without its weights there is no telling how good it is.",
                    "Run it with Kemiri, which reports Pareto k, or sample with NUTS.",
                    List.of());
            return new ApproximationReport(method, 0, false, Double.NaN, Double.NaN, 0, List.of(unknown));
        }
        ParetoSmoothing.Weights weights = ParetoSmoothing.smooth(logRatios);
        return new ApproximationReport(
                method,
                logRatios.length,
                false,
                weights.shape(),
                weights.effectiveSize(),
                0,
                doubt(weights).stream().toList());
    }

    /** Why the weights cannot vouch for an approximation, if they cannot. */
    static Optional<Problem> doubt(ParetoSmoothing.Weights weights) {
        int count = weights.shares().length;
        if (count < 2 * FEWEST_EFFECTIVE) {
            return serious(
                    Problem.Kind.TOO_FEW_DRAWS,
                    "With " + Plural.count(count, "proposal") + ", the approximation cannot be judged.",
                    "Take at least 1000.");
        } else if (weights.shape() > SHAPE_LIMIT) {
            return serious(
                    Problem.Kind.POOR_APPROXIMATION,
                    "Pareto k is " + shape(weights.shape()) + ", above " + SHAPE_LIMIT
                            + ", so the approximation misses part of the posterior and weighting cannot correct it.",
                    "Sample with NUTS. These draws can still serve as its starting points.");
        } else if (weights.effectiveSize() < FEWEST_EFFECTIVE) {
            return serious(
                    Problem.Kind.LOW_ESS,
                    "The weights of the " + count + " proposals are so uneven that they are worth only "
                            + Math.round(weights.effectiveSize()) + " draws.",
                    "Take more proposals, or sample with NUTS.");
        }
        return Optional.empty();
    }

    private static Optional<Problem> serious(Problem.Kind kind, String description, String advice) {
        return Optional.of(new Problem(kind, true, description, advice, List.of()));
    }

    /** Whether no problem is serious. */
    public boolean isReliable() {
        return problems.stream().noneMatch(Problem::serious);
    }

    /** The method and its figures, in a sentence. */
    @Override
    public String toString() {
        String source = "Approximate draws from " + method + (resampled ? ", resampled" : "");
        if (Double.isNaN(paretoK)) {
            return source + ".";
        }
        String tail =
                paretoK == Double.NEGATIVE_INFINITY ? "The weights have no tail" : "Pareto k is " + shape(paretoK);
        return source + ". " + tail + " over " + proposals + " proposals; the draws are worth about "
                + Math.max(1, Math.round(effectiveDraws)) + " exact.";
    }

    private static String shape(double paretoK) {
        return Double.isFinite(paretoK) ? Decimals.fixed(paretoK, 2) : "infinite";
    }
}
