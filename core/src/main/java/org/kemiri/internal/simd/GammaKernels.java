package org.kemiri.internal.simd;

import org.kemiri.internal.math.Gammas;
import org.kemiri.internal.math.Stirling;

/**
 * The gamma family on a block, by Stirling's formula and its error. An argument below 1 moves up by 1, and a logarithm
 * makes up the difference. The arrays between the first and x are scratch.
 */
public final class GammaKernels {
    /** Smaller arguments are left to the scalar functions, as are those that are not finite. */
    private static final double LEAST = 1e-300;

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
