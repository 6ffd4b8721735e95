package org.kemiri.internal.math;

/** Combinations of exp and log that lose digits when written the obvious way. */
public final class Elementary {
    public static final double LOG_TWO = 0.6931471805599453;
    public static final double LOG_PI = 1.1447298858494002;
    public static final double LOG_SQRT_TWO_PI = 0.9189385332046728;
    public static final double EULER_GAMMA = 0.5772156649015329;

    /** Half the spacing of doubles near 1: a series stops once its terms are this small. */
    static final double ROUNDOFF = 0x1p-53;

    /** 1 / 2!, 1 / 3!, and so on. */
    private static final double[] INVERSE_FACTORIALS = {
        1 / 2.0,
        1 / 6.0,
        1 / 24.0,
        1 / 120.0,
        1 / 720.0,
        1 / 5040.0,
        1 / 40320.0,
        1 / 362880.0,
        1 / 3628800.0,
        1 / 39916800.0,
        1 / 479001600.0,
        1 / 6227020800.0
    };

    /** 2 (atanh(s) - s) / s, in powers of s^2. */
    private static final double[] ATANH_SERIES = {
        0, 2 / 3.0, 2 / 5.0, 2 / 7.0, 2 / 9.0, 2 / 11.0, 2 / 13.0, 2 / 15.0, 2 / 17.0, 2 / 19.0
    };

    private Elementary() {}

    /** Goldberg's correction of {@code log(1 + x)}: within 2 ulp, where on JDK 17 {@link Math#log1p} is a native call. */
    public static double log1p(double x) {
        double sum = 1 + x;
        return sum == 1 || sum == Double.POSITIVE_INFINITY
                ? x
                : Math.log(sum) - ((sum - 1) - x) / Math.max(sum, 1e-300);
    }

    /** exp(x) - 1, likewise without a native call. */
    public static double expm1(double x) {
        return Math.abs(x) < 0.25 ? Math.copySign(x + expm1MinusX(x), x) : Math.exp(x) - 1;
    }

    public static double tanh(double x) {
        double shortfall = expm1(-2 * Math.abs(x));
        return Math.copySign(shortfall / (2 + shortfall), x);
    }

    /** log(1 + x) - x. */
    public static double log1pMinusX(double x) {
        if (!(Math.abs(x) < 0.25)) {
            return x == Double.POSITIVE_INFINITY ? -x : log1p(x) - x;
        }
        // log(1 + x) = 2 atanh(s), and 2s - x = -xs.
        double s = x / (2 + x);
        return s * (polynomial(ATANH_SERIES, s * s) - x);
    }

    /** exp(x) - 1 - x. */
    public static double expm1MinusX(double x) {
        if (!(Math.abs(x) < 0.25)) {
            return x == Double.POSITIVE_INFINITY ? x : expm1(x) - x;
        }
        return x * x * polynomial(INVERSE_FACTORIALS, x);
    }

    /** log(1 - exp(x)), for x at most 0. */
    public static double log1mExp(double x) {
        return x > -LOG_TWO ? Math.log(-expm1(x)) : log1p(-Math.exp(x));
    }

    /** log(1 + exp(x)). */
    public static double log1pExp(double x) {
        return Math.max(x, 0) + log1p(Math.exp(-Math.abs(x)));
    }

    /** 1 / (1 + exp(-x)). */
    public static double invLogit(double x) {
        double small = Math.exp(-Math.abs(x));
        return (x < 0 ? small : 1) / (1 + small);
    }

    /** log(exp(a) + exp(b)). */
    public static double logSumExp(double a, double b) {
        return a == b ? a + LOG_TWO : Math.max(a, b) + log1p(Math.exp(-Math.abs(a - b)));
    }

    public static double asinh(double x) {
        double size = Math.abs(x);
        return Math.copySign(
                size > 1e9 ? Math.log(size) + LOG_TWO : log1p(size + x * x / (1 + Math.sqrt(1 + x * x))), x);
    }

    public static double acosh(double x) {
        if (!(x >= 1)) {
            return Double.NaN;
        }
        return x > 1e9 ? Math.log(x) + LOG_TWO : log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)));
    }

    public static double atanh(double x) {
        double size = Math.abs(x);
        return Math.copySign(0.5 * log1p(2 * size / (1 - size)), x);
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
