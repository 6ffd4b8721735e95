package org.kemiri.sbc.bench;

import org.apache.commons.math3.distribution.TDistribution;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.util.internal.Decimals;

/** The candidate's figure over the baseline's: a geometric mean over seeds, with a 99% interval. */
public record Ratio(double estimate, double lower, double upper) {
    /** An interval must clear 1 by this factor, so that a trivial but steady difference decides nothing. */
    private static final double MARGIN = 1.02;

    static Ratio ofLogs(double[] logs) {
        int seeds = logs.length;
        double mean = Vectors.mean(logs, 0, seeds);
        double reach = new TDistribution(seeds - 1).inverseCumulativeProbability(0.995)
                * Math.sqrt(Vectors.variance(logs, 0, seeds) / seeds);
        return new Ratio(Math.exp(mean), Math.exp(mean - reach), Math.exp(mean + reach));
    }

    /** Whether the whole interval lies above 1, by a margin of 2%. */
    public boolean isAboveOne() {
        return lower > MARGIN;
    }

    /** Whether the whole interval lies below 1, by the same margin. */
    public boolean isBelowOne() {
        return upper < 1 / MARGIN;
    }

    @Override
    public String toString() {
        return Decimals.fixed(estimate, 2) + " (" + Decimals.fixed(lower, 2) + " to " + Decimals.fixed(upper, 2) + ")";
    }
}
