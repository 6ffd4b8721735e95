package org.kemiri.sbc.internal.audit;

import org.kemiri.sbc.internal.stats.Normal;

/** Tests that independent numbers have a mean of 0, though they may be skewed and heavy-tailed. */
final class SelfNormalised {
    /** The size of a number that may be too rare to have been seen. Callers scale theirs to about 1. */
    private static final double UNSEEN = 10;

    private int count;
    private double sum;
    private double squares;
    private double cubes;
    private double largest = UNSEEN;

    void add(double x) {
        count++;
        sum += x;
        squares += x * x;
        cubes += x * x * x;
        largest = Math.max(largest, Math.abs(x));
    }

    /** Allows for one more number as large as any, and for skewness by the first term of Cramer's series. */
    double p() {
        double z = (Math.abs(sum) - largest) / Math.sqrt(squares);
        double skew = Math.abs(cubes) / (3 * Math.pow(squares, 1.5));
        return z > 0 && Double.isFinite(skew) ? Difference.twoSided(2 * z / (1 + Math.sqrt(1 + 4 * skew * z))) : 1;
    }

    /** Over the root mean square. */
    double mean() {
        return squares > 0 ? sum / Math.sqrt(count * squares) : 0;
    }

    /** The far end of a 99% interval for {@link #mean}. */
    double bound() {
        return Math.abs(mean()) + Normal.Z99 / Math.sqrt(count);
    }
}
