package org.kemiri.internal.ir;

/** The {@link Basic} primitives that are neither a JVM instruction nor a method of {@link Math}. */
public final class Scalars {
    private Scalars() {}

    /** Goldberg's correction of {@code log(1 + x)}: within 2 ulp, and on JDK 17 faster than {@link Math#log1p}. */
    public static double log1p(double x) {
        double sum = 1 + x;
        return sum == 1 || sum == Double.POSITIVE_INFINITY
                ? x
                : Math.log(sum) - ((sum - 1) - x) / Math.max(sum, 1e-300);
    }

    public static double expm1(double x) {
        return Math.abs(x) > 0.5 ? Math.exp(x) - 1 : Math.expm1(x);
    }

    /** As in C, where a power of 1 is always 1 and an infinite power of -1 is too. */
    public static double pow(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
    }

    public static double logistic(double x, double small) {
        return (x >= 0 ? 1 : small) / (small + 1);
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
