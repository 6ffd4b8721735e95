package org.kemiri.sbc.internal.stats;

import static org.kemiri.sampler.internal.Vectors.logMeanExp;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The Bayes factor of "one quantity, chosen at random, is miscalibrated" against "all are calibrated",
 * updated a simulation at a time. A third of the alternative's weight goes to each of shifted, scaled
 * and spiked ranks.
 *
 * <p>For a right model it is a martingale with mean 1, however the quantities depend on each other. By
 * Ville's inequality it ever reaches {@code 1 / alpha} with chance at most alpha, so it may be watched.
 */
public final class BayesFactor {
    /** The alternative, as reports state it. */
    public static final String ALTERNATIVE = "one quantity with a bias of 0.1, 0.2, 0.4 or 0.8 sd, a width off by a"
            + " factor of 1.1, 1.25, 1.5 or 2, or 1, 2, 5 or 10% of its ranks at one end";

    private static final double[] BIASES = {0.1, 0.2, 0.4, 0.8};
    private static final double[] WIDTHS = {1.1, 1.25, 1.5, 2};
    private static final double[] SPIKES = {0.01, 0.02, 0.05, 0.1};

    private final double[][] logRatioByRank;
    private final double[][] logRatioByQuantity;

    public BayesFactor(int quantities, RankModel model) {
        int bins = model.bins();
        List<double[]> errors = new ArrayList<>();
        for (double bias : BIASES) errors.addAll(List.of(model.chances(bias, 1), model.chances(-bias, 1)));
        for (double width : WIDTHS) errors.addAll(List.of(model.chances(0, width), model.chances(0, 1 / width)));
        for (double share : SPIKES) errors.addAll(List.of(spike(bins, 0, share), spike(bins, bins - 1, share)));
        logRatioByRank = new double[bins][errors.size()];
        for (int e = 0; e < errors.size(); e++) {
            for (int rank = 0; rank < bins; rank++) logRatioByRank[rank][e] = Math.log(bins * errors.get(e)[rank]);
        }
        logRatioByQuantity = new double[quantities][errors.size()];
    }

    private static double[] spike(int bins, int rank, double share) {
        double[] chances = new double[bins];
        Arrays.fill(chances, (1 - share) / bins);
        chances[rank] += share;
        return chances;
    }

    public void add(int quantity, int rank) {
        double[] sums = logRatioByQuantity[quantity];
        for (int e = 0; e < sums.length; e++) sums[e] += logRatioByRank[rank][e];
    }

    /** The log Bayes factor against calibration, for one quantity. */
    public double against(int quantity) {
        return logMeanExp(logRatioByQuantity[quantity]);
    }

    /** The log Bayes factor against calibration, averaged over quantities. */
    public double against() {
        double[] each = new double[logRatioByQuantity.length];
        Arrays.setAll(each, this::against);
        return logMeanExp(each);
    }
}
