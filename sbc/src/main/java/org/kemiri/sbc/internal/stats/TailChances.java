package org.kemiri.sbc.internal.stats;

import org.apache.commons.math3.stat.inference.KolmogorovSmirnovTest;

/** Comparisons with a sample. */
public final class TailChances {
    private TailChances() {}

    /**
     * The two-sided chance of a draw at least as far out as {@code x}. Among many parameters the level
     * of a test lies beyond the last draw, so the outer 5% is extended as a power law, by Hill's estimator.
     * That overstates the chance for every lighter tail.
     */
    public static double chanceBeyond(double x, double[] sorted) {
        int n = sorted.length;
        double median = sorted[n / 2];
        double sign = x >= median ? 1 : -1;
        double distance = Math.abs(x - median);
        int beyond = 0;
        for (double draw : sorted) {
            if (sign * (draw - median) >= distance || Ranks.tie(draw, x)) beyond++;
        }
        int outer = Math.max(1, n / 20);
        double chance = (double) beyond / n;
        if (beyond < outer) {
            double start = sign * (sorted[sign > 0 ? n - 1 - outer : outer] - median);
            double index = 0;
            for (int i = 0; i < outer; i++)
                index += Math.log(sign * (sorted[sign > 0 ? n - 1 - i : i] - median) / start) / outer;
            // A discrete or constant tail has no such law, and is only known to be rarer than one draw.
            boolean smooth = start > 0 && index > 0;
            chance = Math.max(chance, smooth ? (double) outer / n * Math.pow(distance / start, -1 / index) : 1.0 / n);
        }
        return Math.min(1, 2 * chance);
    }

    /** The largest gap between the ECDFs of two samples, each of two values or more. */
    public static double distance(double[] sample, double[] other) {
        return new KolmogorovSmirnovTest().kolmogorovSmirnovStatistic(sample, other);
    }
}
