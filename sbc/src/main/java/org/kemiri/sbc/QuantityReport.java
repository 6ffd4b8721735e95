package org.kemiri.sbc;

import java.util.List;
import org.kemiri.sbc.internal.stats.Normal;

/**
 * What the ranks of one quantity show.
 *
 * @param histogram the number of simulations at each rank
 * @param logGamma the log of twice the smallest binomial tail of the ranks' ECDF; lower is worse
 * @param adjustedP the least p-value of its three tests, adjusted over all tests of the run
 * @param bias the posterior's centre less the truth, in posterior standard deviations
 * @param width the posterior's standard deviation over the right one
 * @param meanTruth the average true value, which a right model's {@code meanEstimate} approaches
 * @param meanEstimate the average posterior mean
 * @param mostExtreme the simulation whose truth lies furthest from its posterior
 */
public record QuantityReport(
        String name,
        List<Integer> histogram,
        Shape shape,
        double logGamma,
        double adjustedP,
        Estimate bias,
        Estimate width,
        double meanTruth,
        double meanEstimate,
        int mostExtreme) {
    public QuantityReport {
        histogram = List.copyOf(histogram);
    }

    /**
     * How often a central interval held the true value.
     *
     * @param nominal how often it should
     */
    public record Coverage(double nominal, Estimate observed) {}

    /** Whether the ranks were found not to be uniform. */
    public boolean flagged() {
        return shape != Shape.FLAT;
    }

    /** The number of simulations in which it has a rank. */
    public int ranked() {
        return count(0, histogram.size());
    }

    /** The number of ranks from {@code from} up to but not including {@code to}. */
    public int count(int from, int to) {
        int count = 0;
        for (int rank = from; rank < to; rank++) count += histogram.get(rank);
        return count;
    }

    /** The coverage of the central interval that whole ranks bring nearest to {@code level}. */
    public Coverage coverage(double level) {
        if (!(level >= 0 && level <= 1)) throw new IllegalArgumentException("a level lies in [0, 1], got " + level);
        int bins = histogram.size();
        int cut = Math.min(bins / 2, (int) Math.round(bins * (1 - level) / 2));
        return new Coverage((bins - 2.0 * cut) / bins, share(count(cut, bins - cut), ranked()));
    }

    /** A share with Wilson's 99% interval. */
    private static Estimate share(int count, int trials) {
        if (trials == 0) return new Estimate(Double.NaN, 0, 1);
        double zz = Normal.Z99 * Normal.Z99;
        double centre = (count + zz / 2) / (trials + zz);
        double reach = Normal.Z99 * Math.sqrt((double) count * (trials - count) / trials + zz / 4) / (trials + zz);
        return new Estimate((double) count / trials, Math.max(0, centre - reach), Math.min(1, centre + reach));
    }
}
