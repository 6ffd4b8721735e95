package org.kemiri.internal.simd;

import org.kemiri.internal.math.Normals;

/**
 * The standard normal distribution function on a block. Its smaller tail is the density times Mills' ratio, which needs no
 * branch on the size of z. The arrays between the first and z are scratch. Each loop is short, so that C2 vectorises it.
 */
public final class NormalKernels {
    /** Further out the density nears underflow, and the scalar functions take over. */
    private static final double RANGE = 37;

    /** Further out, the hazard is too near to |z| for their difference to keep its digits. */
    private static final double CANCELLING = 8;

    /** Adding this rounds to 20 binary places, which leaves a number within the range an exact square. */
    private static final double ROUNDER = 0x1.8p32;

    private static final double PEAK = 0.3989422804014327;

    // A least-squares rational fit to Mills' ratio on [0, 37], made at 60 digits: its relative error is 1e-16.
    private static final double[] ABOVE = {
        1.2533141373155001,
        1.9361592938887957,
        1.4800924773482467,
        0.7188273683632086,
        0.24200362298536018,
        0.0583257408143217,
        0.010061246824723586,
        0.001201813976144507,
        9.087257813098928e-05,
        3.360862902662028e-06,
        0.0
    };
    private static final double[] BELOW = {
        1.0,
        2.3427161686517057,
        2.5501599975473046,
        1.7028779846583806,
        0.7747833623450981,
        0.25188311130829505,
        0.059520833560222426,
        0.010152119389493782,
        0.0012051748392918236,
        9.08725781282885e-05,
        3.360862902675504e-06
    };

    private NormalKernels() {}

    public static void cdf(double[] out, double[] a, double[] b, double[] z, int width, int n) {
        smallerTail(a, b, out, z, width, n);
        fromTail(out, a, z, n);
        ElementaryKernels.redoBeyond(RANGE, out, z, n, Normals::cdf);
    }

    public static void logCdf(double[] out, double[] a, double[] b, double[] c, double[] z, int width, int n) {
        smallerTail(a, b, out, z, width, n);
        fromTail(b, a, z, n);
        Kernels.log(out, c, b, 0, width, n);
        restoreRounding(out, a, b, z, n);
        ElementaryKernels.redoBeyond(RANGE, out, z, n, Normals::logCdf);
    }

    public static void logCdfSlope(double[] out, double[] a, double[] b, double[] z, int width, int n) {
        smallerTail(a, b, out, z, width, n);
        fromTail(out, a, z, n);
        for (int i = 0; i < n; i++) {
            out[i] = b[i] / out[i];
        }
        ElementaryKernels.redoBeyond(RANGE, out, z, n, Normals::logCdfSlope);
    }

    /** Fast only where z is not positive. */
    public static void logScaledCdf(double[] out, double[] a, double[] b, double[] z, int width, int n) {
        polynomial(a, ABOVE, z, n);
        polynomial(b, BELOW, z, n);
        for (int i = 0; i < n; i++) {
            a[i] = PEAK * a[i] / b[i];
        }
        Kernels.log(out, b, a, 0, width, n);
        ElementaryKernels.redoOutside(-RANGE, 0, out, z, n, Normals::logScaledCdf);
    }

    /** Fast only where z is not positive. */
    public static void logScaledCdfSlope(double[] out, double[] a, double[] z, int width, int n) {
        polynomial(a, ABOVE, z, n);
        polynomial(out, BELOW, z, n);
        for (int i = 0; i < n; i++) {
            out[i] = out[i] / a[i] + z[i];
        }
        ElementaryKernels.redoOutside(-CANCELLING, 0, out, z, n, Normals::logScaledCdfSlope);
    }

    private static void smallerTail(double[] tail, double[] density, double[] scratch, double[] z, int width, int n) {
        roundedExponent(scratch, z, n);
        Kernels.exp(density, scratch, width, n);
        finishDensity(density, z, n);
        polynomial(tail, ABOVE, z, n);
        polynomial(scratch, BELOW, z, n);
        for (int i = 0; i < n; i++) {
            tail[i] = density[i] * (tail[i] / scratch[i]);
        }
    }

    private static void roundedExponent(double[] out, double[] z, int n) {
        for (int i = 0; i < n; i++) {
            double rounded = (z[i] + ROUNDER) - ROUNDER;
            out[i] = -0.5 * rounded * rounded;
        }
    }

    /** Multiplies by the exponential of what rounding left out, which is under 2e-5. */
    private static void finishDensity(double[] density, double[] z, int n) {
        for (int i = 0; i < n; i++) {
            double rounded = (z[i] + ROUNDER) - ROUNDER;
            double d = 0.5 * (rounded - z[i]) * (rounded + z[i]);
            density[i] *= PEAK + d * (PEAK + d * (PEAK / 2 + d * (PEAK / 6)));
        }
    }

    /** In |z|. The coefficients must be locals for the loop to vectorise. */
    private static void polynomial(double[] out, double[] c, double[] z, int n) {
        double c0 = c[0], c1 = c[1], c2 = c[2], c3 = c[3], c4 = c[4], c5 = c[5];
        double c6 = c[6], c7 = c[7], c8 = c[8], c9 = c[9], c10 = c[10];
        for (int i = 0; i < n; i++) {
            double x = Math.abs(z[i]);
            double high = c5 + x * (c6 + x * (c7 + x * (c8 + x * (c9 + x * c10))));
            out[i] = c0 + x * (c1 + x * (c2 + x * (c3 + x * (c4 + x * high))));
        }
    }

    /** 1 above 0 and 0 below it, with no branch. Where z is so near 0 that it may be either, both tails are a half. */
    private static double isUpper(double z) {
        return Math.floor(Math.max(0, Math.min(z * 0x1p900, 1)));
    }

    private static void fromTail(double[] cdf, double[] tail, double[] z, int n) {
        for (int i = 0; i < n; i++) {
            cdf[i] = Math.abs(isUpper(z[i]) - tail[i]);
        }
    }

    /** Puts back what subtracting the tail from 1 rounded away. */
    private static void restoreRounding(double[] log, double[] tail, double[] cdf, double[] z, int n) {
        for (int i = 0; i < n; i++) {
            log[i] += isUpper(z[i]) * ((1 - cdf[i]) - tail[i]) / cdf[i];
        }
    }
}
