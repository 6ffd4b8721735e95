package org.kemiri.internal.simd;

import org.kemiri.internal.math.Elementary;
import org.kemiri.internal.math.Gammas;
import org.kemiri.internal.math.Stirling;

/**
 * The gamma family on a block, by Stirling's formula and its error. An argument below 1 moves up by 1, and a logarithm
 * makes up the difference. The arrays between the first and x are scratch.
 */
public final class GammaKernels {
    /** Smaller arguments are left to the scalar functions, as are those that are not finite. */
    private static final double LEAST = 1e-300;

    /** Below this, the ratio of two shapes could underflow. */
    private static final double LEAST_SHAPE = 1e-8;

    /** Over a shorter step, the difference of two slopes would cancel. */
    private static final double LEAST_CHANGE = 0.25;

    private GammaKernels() {}

    public static void stirlingError(double[] out, double[] a, double[] b, double[] c, double[] x, int width, int n) {
        if (allFromOne(x, n)) {
            Stirling.errors(out, a, b, x, n);
            return;
        }
        moveUp(c, x, n);
        Stirling.errors(out, a, b, c, n);
        logOfMove(a, b, c, x, width, n);
        addErrorOfMove(out, a, x, n);
        for (int i = 0; i < n; i++) {
            if (!isOrdinary(x[i])) {
                out[i] = Stirling.error(x[i]);
            }
        }
    }

    public static void stirlingErrorSlope(
            double[] out, double[] a, double[] b, double[] c, double[] x, int width, int n) {
        if (allFromOne(x, n)) {
            Stirling.errorSlopes(out, a, b, x, n);
            return;
        }
        moveUp(c, x, n);
        Stirling.errorSlopes(out, a, b, c, n);
        logOfMove(a, b, c, x, width, n);
        addSlopeOfMove(out, a, x, n);
        for (int i = 0; i < n; i++) {
            if (!isOrdinary(x[i])) {
                out[i] = Stirling.errorSlope(x[i]);
            }
        }
    }

    public static void lgamma(double[] out, double[] log, double[] a, double[] x, int width, int n) {
        Stirling.errors(out, log, a, x, n);
        Kernels.log(log, a, x, 0, width, n);
        for (int i = 0; i < n; i++) {
            boolean large = x[i] >= Gammas.STIRLING_FROM && x[i] < Double.POSITIVE_INFINITY;
            out[i] = large ? Gammas.lgammaFrom(x[i], log[i], out[i]) : Gammas.lgamma(x[i]);
        }
    }

    public static void digamma(double[] out, double[] log, double[] a, double[] b, double[] x, int width, int n) {
        stirlingErrorSlope(out, log, a, b, x, width, n);
        Kernels.log(log, a, x, 0, width, n);
        for (int i = 0; i < n; i++) {
            out[i] = x[i] >= LEAST ? Gammas.digammaFrom(x[i], log[i], out[i]) : Gammas.digamma(x[i]);
        }
    }

    public static void lbeta(
            double[] out,
            double[] a,
            double[] b,
            double[] c,
            double[] term,
            double[] at,
            double[] x,
            double[] y,
            int width,
            int n) {
        stirlingError(out, a, b, c, x, width, n);
        stirlingError(term, a, b, c, y, width, n);
        for (int i = 0; i < n; i++) {
            out[i] += term[i] + Elementary.LOG_SQRT_TWO_PI;
        }
        add(at, x, y, n);
        stirlingError(term, a, b, c, at, width, n);
        Kernels.log(a, b, at, 0, width, n);
        for (int i = 0; i < n; i++) {
            out[i] -= term[i] + 0.5 * a[i];
        }
        takeShare(out, a, b, c, x, y, width, n);
        takeShare(out, a, b, c, y, x, width, n);
        for (int i = 0; i < n; i++) {
            if (!(x[i] >= LEAST_SHAPE && y[i] >= LEAST_SHAPE && Double.isFinite(out[i]))) {
                out[i] = Gammas.lbeta(x[i], y[i]);
            }
        }
    }

    /** Adds (x - 1/2) log(x / (x + y)). */
    private static void takeShare(
            double[] out, double[] log, double[] a, double[] b, double[] x, double[] y, int width, int n) {
        log1pOfRatio(log, a, b, x, y, width, n);
        for (int i = 0; i < n; i++) {
            out[i] -= (x[i] - 0.5) * log[i];
        }
    }

    public static void digammaChange(
            double[] out,
            double[] a,
            double[] b,
            double[] c,
            double[] slope,
            double[] sum,
            double[] x,
            double[] y,
            int width,
            int n) {
        add(sum, x, y, n);
        stirlingErrorSlope(out, a, b, c, sum, width, n);
        stirlingErrorSlope(slope, a, b, c, x, width, n);
        log1pOfRatio(a, b, c, x, y, width, n);
        for (int i = 0; i < n; i++) {
            out[i] = (out[i] - slope[i]) + 0.5 * b[i] / sum[i] + a[i];
        }
        for (int i = 0; i < n; i++) {
            if (!(x[i] > 0 && y[i] >= LEAST_CHANGE && Double.isFinite(out[i]))) {
                out[i] = Gammas.digammaChange(x[i], y[i]);
            }
        }
    }

    /** log(1 + y / x), leaving the ratio too. */
    private static void log1pOfRatio(
            double[] log, double[] ratio, double[] scratch, double[] x, double[] y, int width, int n) {
        for (int i = 0; i < n; i++) {
            ratio[i] = y[i] / x[i];
        }
        Kernels.log(log, scratch, ratio, 1, width, n);
    }

    private static void add(double[] sum, double[] x, double[] y, int n) {
        for (int i = 0; i < n; i++) {
            sum[i] = x[i] + y[i];
        }
    }

    private static boolean allFromOne(double[] x, int n) {
        return BlockReductions.outside(x, 1, Double.POSITIVE_INFINITY, n) == 0;
    }

    private static boolean isOrdinary(double x) {
        return x >= LEAST && x <= Double.MAX_VALUE;
    }

    /** 1 for a positive x below 1, and 0 from there on, in a form that C2 vectorises. */
    private static double move(double x) {
        return 1 - Math.floor(Math.min(x, 1));
    }

    private static void moveUp(double[] moved, double[] x, int n) {
        for (int i = 0; i < n; i++) {
            moved[i] = x[i] + move(x[i]);
        }
    }

    /** log(moved / x), which uses up {@code moved}. */
    private static void logOfMove(double[] log, double[] scratch, double[] moved, double[] x, int width, int n) {
        for (int i = 0; i < n; i++) {
            moved[i] /= x[i];
        }
        Kernels.log(log, scratch, moved, 0, width, n);
    }

    private static void addErrorOfMove(double[] out, double[] log, double[] x, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = out[i] + (x[i] + 0.5) * log[i] - move(x[i]);
        }
    }

    private static void addSlopeOfMove(double[] out, double[] log, double[] x, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = out[i] + log[i] - move(x[i]) * (x[i] + 0.5) / (x[i] * (x[i] + 1));
        }
    }
}
