package org.kemiri.sbc.internal.stats;

/**
 * The distribution of ranks when the posterior is off. On the normal scale of the posterior, the true
 * value is normal with mean {@code -bias} and standard deviation {@code 1 / width}.
 *
 * <p>A rank is below r when the truth is below the r-th smallest draw, which is itself nearly normal.
 * Allowing for that draw's variance keeps the estimates from shrinking when there are few draws.
 */
public final class RankModel {
    /** No rank is ever impossible, so one stray rank cannot outvote all the others. */
    private static final double LEAST_CHANCE = 1e-9;

    private final double[] drawMean;
    private final double[] drawVariance;

    public RankModel(int bins) {
        drawMean = new double[bins - 1];
        drawVariance = new double[bins - 1];
        for (int i = 0; i < bins - 1; i++) {
            double p = (i + 1.0) / bins;
            double z = Normal.quantile(p);
            double density = Normal.density(z);
            drawVariance[i] = p * (1 - p) / ((bins + 1) * density * density);
            drawMean[i] = z * Math.sqrt(1 + drawVariance[i]); // makes the ranks exactly uniform with no error
        }
    }

    public int bins() {
        return drawMean.length + 1;
    }

    /** The chance of each rank. */
    public double[] chances(double bias, double width) {
        double[] chances = new double[bins()];
        double below = 0;
        for (int rank = 0; rank < chances.length; rank++) {
            double upTo = rank == drawMean.length
                    ? 1
                    : Normal.cdf((drawMean[rank] + bias) / Math.sqrt(1 / (width * width) + drawVariance[rank]));
            upTo = Math.max(upTo, below);
            chances[rank] = (1 - LEAST_CHANCE) * (upTo - below) + LEAST_CHANCE / chances.length;
            below = upTo;
        }
        return chances;
    }

    /** The log likelihood of a histogram under these chances, less that under uniform ranks. */
    public static double logRatio(int[] counts, double[] chances) {
        double sum = 0;
        for (int rank = 0; rank < counts.length; rank++) {
            if (counts[rank] > 0) sum += counts[rank] * Math.log(chances[rank] * counts.length);
        }
        return sum;
    }
}
