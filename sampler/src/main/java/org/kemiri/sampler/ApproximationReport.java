package org.kemiri.sampler;

import java.util.List;
import org.kemiri.util.internal.Decimals;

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
    public ApproximationReport {
        problems = List.copyOf(problems);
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

    static String shape(double paretoK) {
        return Double.isFinite(paretoK) ? Decimals.fixed(paretoK, 2) : "infinite";
    }
}
