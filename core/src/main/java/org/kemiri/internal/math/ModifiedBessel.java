package org.kemiri.internal.math;

import static org.kemiri.internal.math.Elementary.LOG_PI;
import static org.kemiri.internal.math.Elementary.LOG_SQRT_TWO_PI;
import static org.kemiri.internal.math.Elementary.LOG_TWO;
import static org.kemiri.internal.math.Elementary.ROUNDOFF;

/** The modified Bessel functions I and K, of order v. */
public final class ModifiedBessel {
    /** Beyond this hypot(v, x), Debye's uniform expansion is exact to rounding. */
    private static final double LARGE = 30;

    /** Row k holds Debye's u_k(p) / p^k, in powers of p^2. */
    private static final double[][] DEBYE = debyePolynomials(16);

    private enum Part {
        VALUE,
        BY_ORDER,
        BY_POINT
    }

    private ModifiedBessel() {}

    /** log I(v, x) - x, for v at least -1 and x at least 0. */
    public static double logScaledI(double v, double x) {
        return logScaledI(v, x, Part.VALUE);
    }

    private static double logScaledI(double v, double x, Part part) {
        if (!(v >= -1 && x >= 0)) {
            return Double.NaN;
        }
        if (v == -1) {
            return part == Part.BY_ORDER ? Double.NaN : logScaledI(1, x, part);
        }
        if (v * v + x * x >= LARGE * LARGE) {
            return debye(v, x, 1, part);
        }
        return series(v, x, part) - (part == Part.VALUE ? x : part == Part.BY_POINT ? 1 : 0);
    }

    public static double logScaledIByOrder(double v, double x) {
        return logScaledI(v, x, Part.BY_ORDER);
    }

    public static double logScaledIByPoint(double v, double x) {
        return logScaledI(v, x, Part.BY_POINT);
    }

    /** log I(v, x). Near x = 0, adding x back to the scaled form would lose its digits. */
    public static double logI(double v, double x) {
        return v == 0 && x >= 0 && x < 1 ? series(v, x, Part.VALUE) : logScaledI(v, x) + x;
    }

    public static double logIByPoint(double v, double x) {
        return v == 0 && x >= 0 && x < 1 ? series(v, x, Part.BY_POINT) : logScaledIByPoint(v, x) + 1;
    }

    /** I(n, x), for a whole n. */
    public static double firstKind(double n, double x) {
        double size = Math.exp(logI(Math.abs(n), Math.abs(x)));
        return x < 0 && n % 2 != 0 ? -size : size;
    }

    /** K(v, x), for x at least 0. */
    public static double secondKind(double v, double x) {
        v = Math.abs(v);
        if (!(x > 0 && v >= 0)) {
            return x == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
        }
        if (Math.hypot(v, x) >= LARGE) {
            return Math.exp(debye(v, x, -1, Part.VALUE) - x);
        }
        // The trapezoid rule converges geometrically on the integral of exp(-x cosh t) cosh(vt).
        double step = 0.1;
        double sum = 0.5 * Math.exp(-x);
        for (int i = 1; i < 8000; i++) {
            double t = i * step;
            double term = 0.5 * Math.exp(v * t - x * Math.cosh(t)) * (1 + Math.exp(-2 * v * t));
            sum += term;
            if (term <= ROUNDOFF * sum) {
                break;
            }
        }
        return sum * step;
    }

    /** Parts of log I, unscaled. */
    private static double series(double v, double x, Part part) {
        double term = 1;
        double rest = 0;
        double harmonic = 0;
        double slope = 0;
        for (int k = 1; term > ROUNDOFF * rest && k < 200; k++) {
            term *= 0.25 * x * x / (k * (v + k));
            rest += term;
            harmonic += part == Part.BY_ORDER ? 1 / (v + k) : 0;
            slope += term * (part == Part.BY_ORDER ? -harmonic : 2 * k);
        }
        return switch (part) {
            case VALUE -> (v == 0 ? 0 : v * (Math.log(x) - LOG_TWO) - Gammas.logRising(1, v)) + Elementary.log1p(rest);
            case BY_ORDER -> Math.log(x) - LOG_TWO - Gammas.digamma(v + 1) + slope / (1 + rest);
            case BY_POINT -> v == 0 && x == 0 ? 0 : (v + slope / (1 + rest)) / x;
        };
    }

    /** Sign 1 gives log I - x and its derivatives; sign -1 gives log K + x. */
    private static double debye(double v, double x, int sign, Part part) {
        if (x == Double.POSITIVE_INFINITY) {
            return part == Part.VALUE ? -x : 0;
        }
        double radius = Math.hypot(v, x);
        double p = v / radius;
        double q = x / radius;
        double sum = 0;
        double bySquare = 0;
        double byLogRadius = 0;
        double power = 1;
        for (int k = 0; k < DEBYE.length; k++, power *= sign / radius) {
            double term = power * Elementary.polynomial(DEBYE[k], p * p);
            sum += term;
            byLogRadius -= k * term;
            bySquare += power * Elementary.polynomialSlope(DEBYE[k], p * p, p * p);
        }
        double overshoot = v * p / (1 + q); // radius - x
        double angle = Elementary.asinh(v / x);
        double constant = sign > 0 ? -LOG_SQRT_TWO_PI : LOG_PI - LOG_SQRT_TWO_PI;
        return switch (part) {
            case VALUE -> sign * (overshoot - v * angle) + constant - 0.5 * Math.log(radius) + Math.log(sum);
            case BY_ORDER -> p / radius * ((byLogRadius + 2 * q * q * bySquare) / sum - 0.5) - angle;
            case BY_POINT -> q / radius * ((byLogRadius - 2 * p * p * bySquare) / sum - 0.5) + overshoot / x;
        };
    }

    /** By the recurrence u_{k+1} = p^2 (1 - p^2) u_k' / 2 + the integral of (1 - 5 p^2) u_k / 8. */
    private static double[][] debyePolynomials(int count) {
        double[][] rows = new double[count][];
        rows[0] = new double[] {1};
        for (int k = 0; k + 1 < count; k++) {
            rows[k + 1] = new double[k + 2];
            for (int j = 0; j <= k; j++) {
                double power = k + 2 * j;
                rows[k + 1][j] += rows[k][j] * (power / 2 + 1 / (8 * (power + 1)));
                rows[k + 1][j + 1] -= rows[k][j] * (power / 2 + 5 / (8 * (power + 3)));
            }
        }
        return rows;
    }
}
