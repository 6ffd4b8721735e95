package org.kemiri.sbc.internal.run;

import org.kemiri.sampler.internal.diagnose.Quickselect;

/**
 * How well a chain mixes, as ranks feel it: the effective sample size of lying below the median or in
 * a 5% tail. That of the mean would flatter NUTS, which is antithetic. Indicators are packed as bits,
 * so that an autocovariance is a few population counts; a small fit would otherwise spend as long
 * here as in sampling.
 */
final class Mixing {
    private static final int MOST_SAMPLED = 100;

    private Mixing() {}

    /**
     * The least of the three effective sample sizes. Chains come end to end and share one mean, so
     * chains that disagree show as one that mixes slowly.
     *
     * @return infinity if the values never change
     */
    static double ess(double[] values) {
        int n = values.length;
        double[] some = new double[Math.min(n, MOST_SAMPLED)];
        for (int i = 0; i < some.length; i++) some[i] = values[(int) ((long) i * n / some.length)];
        int tail = some.length / 20;
        int half = some.length / 2;
        double middle = Quickselect.select(some, 0, some.length, half);
        double low = Quickselect.select(some, 0, half, tail);
        double high = Quickselect.select(some, half + 1, some.length, some.length - 1 - tail);
        int words = n / Long.SIZE + 2;
        long[] inLowTail = new long[words];
        long[] belowMiddle = new long[words];
        long[] inHighTail = new long[words];
        for (int i = 0; i < n; i++) {
            inLowTail[i >> 6] |= (values[i] <= low ? 1L : 0L) << i;
            belowMiddle[i >> 6] |= (values[i] < middle ? 1L : 0L) << i;
            inHighTail[i >> 6] |= (values[i] >= high ? 1L : 0L) << i;
        }
        return Math.min(ess(belowMiddle, n), Math.min(ess(inLowTail, n), ess(inHighTail, n)));
    }

    /** The factor by which the least of many estimates from {@code n} independent values may fall short by chance. */
    static double noise(int n, int series) {
        return 1 + Math.sqrt(2 * Math.log(3.0 * series) * 8 / n);
    }

    /** Geyer's initial monotone sequence. */
    private static double ess(long[] bits, int n) {
        double share = (double) overlap(bits, 0) / n;
        if (share == 0 || share == 1) return Double.POSITIVE_INFINITY;
        double time = -1;
        double pair = Double.POSITIVE_INFINITY;
        for (int lag = 0; lag + 1 < n; lag += 2) {
            double both = (overlap(bits, lag) + overlap(bits, lag + 1)) - share * share * (2 * (n - lag) - 1);
            pair = Math.min(pair, both / (n * share * (1 - share)));
            if (pair <= 0) break;
            time += 2 * pair;
        }
        return n / Math.max(time, 1);
    }

    /** The number of set bits with another set bit {@code lag} places on. The last word is empty. */
    private static int overlap(long[] bits, int lag) {
        int count = 0;
        for (int i = 0, j = lag >> 6; j + 1 < bits.length; i++, j++) {
            long shifted = (bits[j] >>> lag) | ((bits[j + 1] << 1) << (63 - (lag & 63)));
            count += Long.bitCount(bits[i] & shifted);
        }
        return count;
    }
}
