package org.kemiri.sampler;

import org.kemiri.util.internal.Decimals;

/** The numbers from {@code lower} to {@code upper}, both included. */
public record Interval(double lower, double upper) {
    /** Both ends count as inside. */
    public boolean contains(double value) {
        return lower <= value && value <= upper;
    }

    public double width() {
        return upper - lower;
    }

    @Override
    public String toString() {
        return "[" + Decimals.estimate(lower, 4) + ", " + Decimals.estimate(upper, 4) + "]";
    }
}
