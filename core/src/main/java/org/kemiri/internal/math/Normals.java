package org.kemiri.internal.math;

import static org.kemiri.internal.math.Elementary.LOG_SQRT_TWO_PI;
import static org.kemiri.internal.math.Elementary.LOG_TWO;

import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.Erfcx;
import org.apache.commons.numbers.gamma.InverseErfc;

/** The standard normal distribution function Phi, in the forms that survive its tails. */
public final class Normals {
    private static final double SQRT_HALF = 0.7071067811865476;
    private static final double SQRT_TWO_OVER_PI = 0.7978845608028654;

    private Normals() {}

    public static double erf(double x) {
        return Erf.value(x);
    }

    public static double erfc(double x) {
        return Erfc.value(x);
    }

    public static double inverseErfc(double p) {
        return InverseErfc.value(p);
    }

    public static double cdf(double z) {
        return 0.5 * Erfc.value(-z * SQRT_HALF);
    }

    public static double logCdf(double z) {
        if (z > 0) {
            return Elementary.log1p(-cdf(-z));
        }
        return logScaledCdf(z) - 0.5 * z * z;
    }

    /** phi(z) / Phi(z), the derivative of {@link #logCdf}: the hazard at -z. */
    public static double logCdfSlope(double z) {
        return SQRT_TWO_OVER_PI / Erfcx.value(-z * SQRT_HALF);
    }

    /** log Phi(z) + z^2 / 2, which falls only as -log |z| in the lower tail. */
    public static double logScaledCdf(double z) {
        return z > 0 ? logCdf(z) + 0.5 * z * z : Math.log(0.5 * Erfcx.value(-z * SQRT_HALF));
    }

    /** The derivative of {@link #logScaledCdf}. */
    public static double logScaledCdfSlope(double z) {
        return z < -8 ? 1 / (millsFraction(-z) - z) : z + logCdfSlope(z);
    }

    /** The second derivative of {@link #logScaledCdf}. */
    public static double logScaledCdfCurvature(double z) {
        double slope = logScaledCdfSlope(z);
        return z < -8 ? slope * (millsFraction(-z) - slope) : 1 - slope * logCdfSlope(z);
    }

    /** The inverse of {@link #cdf}. */
    public static double quantile(double p) {
        return 0 - InverseErfc.value(2 * p) / SQRT_HALF;
    }

    /** The inverse of {@link #logCdf}. */
    public static double quantileOfLog(double logP) {
        if (logP > -LOG_TWO) {
            return -quantile(-Elementary.expm1(logP));
        }
        if (!(logP < -700) || logP == Double.NEGATIVE_INFINITY) {
            return quantile(Math.exp(logP));
        }
        // A contraction by 1 / z^2, which is under 1e-3 here.
        double z = -Math.sqrt(-logP - LOG_SQRT_TWO_PI) / SQRT_HALF;
        for (int i = 0; i < 5; i++) {
            z = -Math.sqrt(logScaledCdf(z) - logP) / SQRT_HALF;
        }
        return z;
    }

    /** 2 / (x + 3 / (x + ...)), the rest of Laplace's fraction for Mills' ratio, for x above 8. */
    private static double millsFraction(double x) {
        double rest = 0;
        for (int k = 20; k >= 2; k--) {
            rest = k / (x + rest);
        }
        return rest;
    }
}
