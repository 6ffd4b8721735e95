package org.kemiri.internal.math;

import static org.kemiri.internal.math.Elementary.LOG_PI;
import static org.kemiri.internal.math.Elementary.LOG_SQRT_TWO_PI;
import static org.kemiri.internal.math.Elementary.LOG_TWO;

/**
 * Owen's T function and the skew-normal distribution function. Both are integrals of exp(-h^2 (1 +
 * u^2) / 2) / (1 + u^2): T from 0 to a, and the thin tail of the skew normal from a to infinity.
 */
public final class OwensT {
    private static final double REACH = Math.sqrt(2 * GaussLegendre.DEPTH);
    private static final double SQRT_HALF = Math.sqrt(0.5);

    private OwensT() {}

    public static double value(double h, double a) {
        h = Math.abs(h);
        double size = Math.abs(a);
        double t = size <= 1
                ? Math.exp(-0.5 * h * h) * head(h, size) / (2 * Math.PI)
                : 0.5 * (Normals.cdf(-h) - Math.exp(logThinTail(h, size)));
        return a < 0 ? -t : t;
    }

    /** The log of the distribution function of the standard skew normal with the given slant. */
    public static double logSkewNormalCdf(double z, double slant) {
        if (Double.isInfinite(z)) {
            return Math.min(z, 0);
        }
        if (z > 0) {
            double upper = logSkewNormalCdf(-z, -slant);
            return upper < -LOG_TWO || slant < 0
                    ? Elementary.log1mExp(upper)
                    : Math.log(Normals.erf(z * SQRT_HALF) + Math.exp(logThinTail(z, slant)));
        }
        if (slant >= 0) {
            return logThinTail(-z, slant);
        }
        double both = LOG_TWO + Normals.logCdf(z);
        // Near z = 0 that sum would lose the digits of a probability that is almost 1.
        return z > -0.5
                ? Math.log1p(Normals.erf(z * SQRT_HALF) - Math.exp(logThinTail(-z, -slant)))
                : both + Elementary.log1mExp(Math.min(logThinTail(-z, -slant) - both, -LOG_TWO));
    }

    /** The derivative of {@link #logSkewNormalCdf} in z. */
    public static double logSkewNormalCdfByPoint(double z, double slant) {
        double logDensity = LOG_TWO - LOG_SQRT_TWO_PI;
        if (z < 0 && slant >= 0) {
            return Math.exp(logDensity + Normals.logScaledCdf(slant * z) - logScaledThinTail(-z, slant));
        }
        if (z < -40 && slant * z > 40) {
            return Normals.logCdfSlope(z);
        }
        return Math.exp(logDensity - 0.5 * z * z + Normals.logCdf(slant * z) - logSkewNormalCdf(z, slant));
    }

    /** The derivative of {@link #logSkewNormalCdf} in the slant. */
    public static double logSkewNormalCdfBySlant(double z, double slant) {
        double spread = 1 + slant * slant;
        double logScaled =
                z < 0 && slant >= 0 ? logScaledThinTail(-z, slant) : logSkewNormalCdf(z, slant) + 0.5 * z * z * spread;
        return -Math.exp(-LOG_PI - logScaled) / spread;
    }

    /** log(Phi(-h) - 2 T(h, a)), for h and a that are not negative. */
    private static double logThinTail(double h, double a) {
        if (Double.isInfinite(a) || Double.isInfinite(h)) {
            return Double.NEGATIVE_INFINITY;
        }
        return logScaledThinTail(h, a) - 0.5 * (h * h + h * a * (h * a));
    }

    /** The same, plus h^2 (1 + a^2) / 2. */
    private static double logScaledThinTail(double h, double a) {
        double corner = h * a;
        if (corner > 2) {
            // In v = hu - corner, the integrand falls as exp(-corner v - v^2 / 2).
            double reach = GaussLegendre.reach(corner, 1, GaussLegendre.DEPTH);
            double scale = Math.max(a, 1);
            double sum = 0;
            for (int i = 0; i < GaussLegendre.SIZE; i++) {
                double v = reach * GaussLegendre.node(i);
                double u = (a + v / h) / scale;
                sum += GaussLegendre.weight(i) * Math.exp(-v * (corner + 0.5 * v)) / (1 / scale / scale + u * u);
            }
            return Math.log(sum * reach) - Math.log(h) - 2 * Math.log(scale) - LOG_PI;
        }
        if (!(a > 1)) {
            double scaled = Math.exp(Normals.logScaledCdf(-h)) - head(h, a) / Math.PI;
            return Math.log(scaled) + 0.5 * corner * corner;
        }
        // Owen's reflection, which swaps (h, a) with (ha, 1 / a).
        double tail = 2 * value(corner, 1 / a) - Normals.cdf(-corner) * Normals.erf(h * SQRT_HALF);
        return Math.log(tail) + 0.5 * (h * h + corner * corner);
    }

    /** The integral of exp(-h^2 u^2 / 2) / (1 + u^2) from 0 to a, for a at most 1. */
    private static double head(double h, double a) {
        double reach = h * a > REACH ? REACH / h : a;
        if (reach == 0) {
            return 0;
        }
        double sum = 0;
        for (int i = 0; i < GaussLegendre.SIZE; i++) {
            double u = reach * GaussLegendre.node(i);
            sum += GaussLegendre.weight(i) * Math.exp(-0.5 * (h * u) * (h * u)) / (1 + u * u);
        }
        return sum * reach;
    }
}
