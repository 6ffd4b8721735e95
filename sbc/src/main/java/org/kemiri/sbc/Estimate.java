package org.kemiri.sbc;

/** A figure measured from the ranks, with its 99% confidence interval. */
public record Estimate(double value, double lower, double upper) {
    /** Whether the interval holds {@code x}. */
    public boolean allows(double x) {
        return lower <= x && x <= upper;
    }
}
