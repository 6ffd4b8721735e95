package org.kemiri.sbc.internal.stats;

/**
 * The gamma statistic, twice the smallest binomial tail of the ranks' ECDF, and its exact p-value. It
 * sees any kind of departure from uniformity.
 */
public final class GammaTest {
    /** Below this the union bound stands in for the exact value, which rounding would swamp. */
    private static final double LEAST_EXACT = 1e-7;

    private GammaTest() {}

    public static double logGamma(int[] counts) {
        return logGamma(counts, 0);
    }

    /** A bound from above on the statistic, wherever {@code unknown} further ranks may lie. */
    static double logGamma(int[] counts, int unknown) {
        int simulations = Ranks.total(counts) + unknown;
        int bins = counts.length;
        double least = 0;
        int below = 0;
        for (int rank = 1; rank < bins; rank++) {
            below += counts[rank - 1];
            double tooFew = BinomialTails.logLowerTail(below + unknown, simulations, (double) rank / bins);
            double tooMany =
                    BinomialTails.logLowerTail(simulations - below, simulations, (double) (bins - rank) / bins);
            least = Math.min(least, Math.min(tooFew, tooMany));
        }
        return Math.min(0, least + Math.log(2));
    }

    /** The chance that uniform ranks give a statistic this small or smaller. */
    public static double pValue(double logGamma, int simulations, int bins) {
        if (logGamma >= -1e-9) return 1;
        double unionBound = (bins - 1) * Math.exp(logGamma);
        if (unionBound < LEAST_EXACT) return unionBound;
        // The margin keeps the observed tail itself outside the band, however it was rounded.
        return new EcdfBand(simulations, bins, logGamma - Math.log(2) + 1e-10).crossingProbability();
    }
}
