package org.kemiri.sampler;

import java.util.Arrays;
import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.internal.diagnose.SplitChains;

/**
 * Convergence diagnostics as in Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021) and the R package posterior.
 * Each takes the draws of one quantity from chains of equal length, and splits every chain in two. The answer is NaN
 * for draws that are constant, NaN or too few, and for infinite draws unless only their ranks matter.
 */
public final class Convergence {
    private Convergence() {}

    /** The effective sample size for the mean. It sorts nothing, so it is much the cheapest of these. */
    public static double ess(double[]... chains) {
        return new SplitChains(chains.length, length(chains))
                .load(joined(chains))
                .ess();
    }

    /** The effective sample size for the share of draws at or below {@code threshold}. It sorts nothing. */
    public static double essBelow(double threshold, double[]... chains) {
        return new SplitChains(chains.length, length(chains))
                .loadBelow(joined(chains), threshold)
                .ess();
    }

    /** The effective sample size of the draws' normal scores. */
    public static double essBulk(double[]... chains) {
        return row(chains).essBulk();
    }

    /** The lesser effective sample size for the 5% and 95% quantiles. */
    public static double essTail(double[]... chains) {
        return row(chains).essTail();
    }

    /** Rank-normalised R-hat: the greater of that for location and that for scale. */
    public static double rhat(double[]... chains) {
        return row(chains).rhat();
    }

    /** All the figures at once, for the price of any one that ranks the draws. */
    public static Summary.Row row(double[]... chains) {
        return new ColumnAnalysis(chains.length, length(chains)).row("", false, joined(chains), new int[0]);
    }

    private static int length(double[][] chains) {
        Require.atLeast(1, chains.length, "the number of chains");
        for (double[] chain : chains) {
            if (chain.length != chains[0].length) {
                throw new IllegalArgumentException(
                        "chains differ in length: " + chains[0].length + " and " + chain.length);
            }
        }
        return chains[0].length;
    }

    private static double[] joined(double[][] chains) {
        int length = chains[0].length;
        double[] all = chains.length == 1 ? chains[0] : Arrays.copyOf(chains[0], chains.length * length);
        for (int chain = 1; chain < chains.length; chain++) {
            System.arraycopy(chains[chain], 0, all, chain * length, length);
        }
        return all;
    }
}
