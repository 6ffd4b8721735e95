package org.kemiri.util.internal;

import java.util.Arrays;

/** Sample quantiles by linear interpolation: type 7 of Hyndman and Fan (1996), as in R and Stan. */
public final class Quantiles {
    private Quantiles() {}

    public static double[] of(double[] values, double... probabilities) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return Arrays.stream(probabilities).map(p -> ofSorted(sorted, p)).toArray();
    }

    public static double median(double[] values) {
        return of(values, 0.5)[0];
    }

    /** NaN if there are no values, or one is NaN, which sorts last. */
    public static double ofSorted(double[] sorted, double probability) {
        if (sorted.length == 0 || Double.isNaN(sorted[sorted.length - 1])) {
            return Double.NaN;
        }
        double position = probability * (sorted.length - 1);
        double share = position - Math.floor(position);
        double below = sorted[(int) position];
        double above = sorted[(int) Math.ceil(position)];
        return below == above ? below : (1 - share) * below + share * above;
    }
}
