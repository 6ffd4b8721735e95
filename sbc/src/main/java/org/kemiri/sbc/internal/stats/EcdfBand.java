package org.kemiri.sbc.internal.stats;

import java.util.Arrays;

/**
 * Limits on how many of n uniform ranks lie below each rank, the same binomial tail being cut off at
 * every rank. The exact chance of crossing them is the null distribution of the gamma statistic.
 */
public final class EcdfBand {
    private final int simulations;
    private final int bins;
    private final int[] lower;

    /** The band that excludes every count whose binomial tail is at most {@code exp(logTail)}. */
    EcdfBand(int simulations, int bins, double logTail) {
        this.simulations = simulations;
        this.bins = bins;
        lower = new int[bins + 1];
        for (int i = 1; i < bins; i++) {
            lower[i] = BinomialTails.leastCountAbove(logTail, simulations, (double) i / bins, lower[i - 1]);
        }
        lower[bins] = simulations;
    }

    /** The narrowest band, to within 0.3% of its tail, that the whole ECDF leaves with chance at most alpha. */
    public static EcdfBand simultaneous(int simulations, int bins, double alpha) {
        double safe = Math.log(alpha / (2 * bins));
        double unsafe = Math.log(alpha);
        while (unsafe - safe > 0.003) {
            double middle = (safe + unsafe) / 2;
            if (new EcdfBand(simulations, bins, middle).crossingProbability() <= alpha) safe = middle;
            else unsafe = middle;
        }
        return new EcdfBand(simulations, bins, safe);
    }

    /** The least allowed number of ranks below {@code rank}. */
    public int lower(int rank) {
        return lower[rank];
    }

    /** The greatest allowed number of ranks below {@code rank}. */
    public int upper(int rank) {
        return simulations - lower[bins - rank];
    }

    public boolean contains(int[] counts) {
        int below = 0;
        for (int rank = 1; rank < bins; rank++) {
            below += counts[rank - 1];
            if (below < lower(rank) || below > upper(rank)) return false;
        }
        return true;
    }

    /**
     * Exact to about 1e-10. Multinomial counts are independent Poisson counts given their total, so
     * each rank is one convolution with a fixed kernel. The band is symmetric, so the paths that stay
     * inside for the second half mirror those of the first.
     */
    public double crossingProbability() {
        if (simulations == 0) return 0;
        double mean = (double) simulations / bins;
        int reach = (int) (8 * Math.sqrt(mean)) + 12;
        int leastStep = Math.max(0, (int) mean - reach);
        double[] step = new double[(int) mean + reach - leastStep + 1];
        Arrays.setAll(step, k -> poisson(leastStep + k, mean));

        int half = bins / 2;
        double[] left = {1};
        for (int rank = 1; rank <= half; rank++) left = advance(left, rank, step, leastStep);
        double[] right = bins % 2 == 0 ? left : advance(left, half + 1, step, leastStep);
        double inside = 0;
        for (int i = 0; i < left.length; i++) inside += left[i] * right[left.length - 1 - i];
        return Math.max(0, 1 - inside / poisson(simulations, simulations));
    }

    /** From the chances of each allowed count below {@code rank - 1} to those below {@code rank}. */
    private double[] advance(double[] from, int rank, double[] step, int leastStep) {
        double[] to = new double[Math.max(0, upper(rank) - lower(rank) + 1)];
        for (int i = 0; i < from.length; i++) {
            int shift = lower(rank - 1) + i + leastStep - lower(rank);
            int end = Math.min(step.length, to.length - shift);
            for (int k = Math.max(0, -shift); k < end; k++) to[shift + k] += from[i] * step[k];
        }
        return to;
    }

    private static double poisson(int count, double mean) {
        return Math.exp(count * Math.log(mean) - mean - BinomialTails.logFactorial(count));
    }
}
