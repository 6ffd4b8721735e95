package org.kemiri.internal.math;

/** Combinations of exp and log that lose digits when written the obvious way. */
public final class Elementary {
    public static final double LOG_TWO = 0.6931471805599453;
    public static final double LOG_PI = 1.1447298858494002;
    public static final double LOG_SQRT_TWO_PI = 0.9189385332046728;
    public static final double EULER_GAMMA = 0.5772156649015329;

    /** Half the spacing of doubles near 1: a series stops once its terms are this small. */
    static final double ROUNDOFF = 0x1p-53;

    private Elementary() {}

    /** log(1 + x) - x. */
    public static double log1pMinusX(double x) {
        if (!(Math.abs(x) < 0.25)) {
            return x == Double.POSITIVE_INFINITY ? -x : Math.log1p(x) - x;
        }
        // log(1 + x) = 2 atanh(s), and 2s - x = -xs.
        double s = x / (2 + x);
        double series = 0;
        for (int k = 19; k >= 3; k -= 2) {
            series = (series + 2.0 / k) * s * s;
        }
        return s * (series - x);
    }

    /** exp(x) - 1 - x. */
    public static double expm1MinusX(double x) {
        if (!(Math.abs(x) < 0.25)) {
            return x == Double.POSITIVE_INFINITY ? x : Math.expm1(x) - x;
        }
        double series = 1;
        for (int k = 13; k >= 3; k--) {
            series = 1 + series * x * (1.0 / k);
        }
        return 0.5 * x * x * series;
    }

    /** log(1 - exp(x)), for x at most 0. */
    public static double log1mExp(double x) {
        return x > -LOG_TWO ? Math.log(-Math.expm1(x)) : Math.log1p(-Math.exp(x));
    }

    /** log(1 + exp(x)). */
    public static double log1pExp(double x) {
        return Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
    }

    /** 1 / (1 + exp(-x)). */
    public static double invLogit(double x) {
        double small = Math.exp(-Math.abs(x));
        return (x < 0 ? small : 1) / (1 + small);
    }

    /** log(exp(a) + exp(b)). */
    public static double logSumExp(double a, double b) {
        return a == b ? a + LOG_TWO : Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));
    }

    public static double asinh(double x) {
        double size = Math.abs(x);
        return Math.copySign(
                size > 1e9 ? Math.log(size) + LOG_TWO : Math.log1p(size + x * x / (1 + Math.sqrt(1 + x * x))), x);
    }

    public static double acosh(double x) {
        if (!(x >= 1)) {
            return Double.NaN;
        }
        return x > 1e9 ? Math.log(x) + LOG_TWO : Math.log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)));
    }

    public static double atanh(double x) {
        double size = Math.abs(x);
        return Math.copySign(0.5 * Math.log1p(2 * size / (1 - size)), x);
    }

    /** Exact at powers of 2. */
    public static double log2(double x) {
        int exponent = x > 0.5 && x < 2 ? 0 : Math.getExponent(x);
        return exponent + Math.log(Math.scalb(x, -exponent)) / LOG_TWO;
    }

    /** The double halfway between two others in their order, so that 64 halvings single out any double. */
    public static double orderedMidpoint(double low, double high) {
        if (!(low < high)) {
            return high;
        }
        long middle = (rank(low) >> 1) + (rank(high) >> 1) + (rank(low) & rank(high) & 1);
        return Math.copySign(Double.longBitsToDouble(Math.abs(middle)), (double) middle);
    }

    private static long rank(double x) {
        return x < 0 ? -Double.doubleToLongBits(-x) : Double.doubleToLongBits(Math.abs(x));
    }

    /** The nearest whole number, with halves rounded away from zero. */
    public static double round(double x) {
        double whole = trunc(x);
        return Math.abs(x - whole) >= 0.5 ? whole + Math.signum(x) : whole;
    }

    /** The whole part, rounded towards zero. */
    public static double trunc(double x) {
        return x < 0 ? Math.ceil(x) : Math.floor(x);
    }

    /** The remainder of x / y, with the sign of x. */
    public static double fmod(double x, double y) {
        return x % y;
    }

    /** The polynomial with these coefficients, lowest power first. */
    static double polynomial(double[] coefficients, double x) {
        double sum = 0;
        for (int k = coefficients.length - 1; k >= 0; k--) {
            sum = sum * x + coefficients[k];
        }
        return sum;
    }

    /** (p(u) - p(v)) / (u - v) without the subtraction; the derivative of p where u equals v. */
    static double polynomialSlope(double[] coefficients, double u, double v) {
        double sum = 0;
        double slope = 0;
        for (int k = coefficients.length - 1; k >= 0; k--) {
            slope = slope * v + sum;
            sum = sum * u + coefficients[k];
        }
        return slope;
    }
}
