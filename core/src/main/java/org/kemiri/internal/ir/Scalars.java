package org.kemiri.internal.ir;

/** The {@link Basic} primitives that are neither a JVM instruction nor a method of {@link Math}. */
public final class Scalars {
    /** Long before this, 1 + odds rounds to the odds. */
    public static final double LARGEST_LOG_ODDS = 700;

    private Scalars() {}

    /** As in C, where a power of 1 is always 1 and an infinite power of -1 is too. */
    public static double pow(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
    }

    public static double logistic(double x, double small) {
        return (x >= 0 ? 1 : small) / (small + 1);
    }

    public static double odds(double logOdds) {
        return Math.exp(logOdds > LARGEST_LOG_ODDS ? LARGEST_LOG_ODDS : logOdds);
    }

    public static int quotient(int dividend, int divisor) {
        return divisor == 0 ? 0 : dividend / divisor;
    }

    public static int remainder(int dividend, int divisor) {
        return divisor == 0 ? 0 : dividend % divisor;
    }

    public static double scale(double factor, double x) {
        return factor == 0 ? 0 : factor * x;
    }

    public static int isFinite(double x) {
        return Double.isFinite(x) ? 1 : 0;
    }
}
