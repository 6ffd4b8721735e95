package org.kemiri.internal.simd;

import java.util.function.DoubleUnaryOperator;
import org.kemiri.internal.ir.Scalars;
import org.kemiri.internal.math.Elementary;

/**
 * Elementary functions on a block, good to a few ulp. An element out of a formula's range goes to the scalar function. The
 * arrays between the first and x are scratch. Each loop is short, so that C2 vectorises it.
 */
public final class ElementaryKernels {
    /** Pi in three parts. The first two have 33 bits, so their products with half a count of half-turns are exact. */
    private static final double PI_HIGH = 0x1.921fb544p1;

    private static final double PI_MIDDLE = 0x1.0b4611a6p-33;
    private static final double PI_LOW = 0x1.3198a2e037073p-68;
    private static final double ANGLE_RANGE = 1e5;

    /** A power's error grows with its exponent, as does the effect of rounding its base. */
    private static final double EXPONENT_RANGE = 16;

    /** Within this, the exponential's rational form needs no power of two, and so gives exp(x) - 1 directly. */
    private static final double NEAR_ZERO = 0.34;

    private ElementaryKernels() {}

    public static void sin(double[] out, double[] a, double[] b, double[] x, int width, int n) {
        shiftedSine(out, a, b, x, 0, n);
        redoBeyond(ANGLE_RANGE, out, x, n, Math::sin);
    }

    public static void cos(double[] out, double[] a, double[] b, double[] x, int width, int n) {
        shiftedSine(out, a, b, x, 0.5, n);
        redoBeyond(ANGLE_RANGE, out, x, n, Math::cos);
    }

    /** sin(x + shift pi). */
    private static void shiftedSine(double[] out, double[] turns, double[] r, double[] x, double shift, int n) {
        for (int i = 0; i < n; i++) {
            turns[i] = Math.rint(x[i] * (1 / Math.PI) + shift);
        }
        for (int i = 0; i < n; i++) {
            double k = turns[i] - shift;
            double sign = 1 - 2 * (turns[i] - 2 * Math.floor(0.5 * turns[i]));
            r[i] = sign * (((x[i] - k * PI_HIGH) - k * PI_MIDDLE) - k * PI_LOW);
        }
        // Taylor's series to degree 21, nested.
        for (int i = 0; i < n; i++) {
            double s = r[i] * r[i];
            double high = 1 - s * (1 / 272.0) * (1 - s * (1 / 342.0) * (1 - s * (1 / 420.0)));
            out[i] = 1 - s * (1 / 110.0) * (1 - s * (1 / 156.0) * (1 - s * (1 / 210.0) * high));
        }
        for (int i = 0; i < n; i++) {
            double s = r[i] * r[i];
            double low = 1 - s * (1 / 20.0) * (1 - s * (1 / 42.0) * (1 - s * (1 / 72.0) * out[i]));
            out[i] = Math.max(-1, Math.min(r[i] * (1 - s * (1 / 6.0) * low), 1));
        }
    }

    public static void expm1(double[] out, double[] a, double[] x, int width, int n) {
        Kernels.exp(out, x, width, n);
        lessOne(out, a, x, n);
    }

    /** Turns exp(x) into exp(x) - 1. */
    private static void lessOne(double[] exp, double[] near, double[] x, int n) {
        for (int i = 0; i < n; i++) {
            double r = Math.max(-1, Math.min(x[i], 1));
            double s = r * r;
            double even = (s * Transcendentals.E4 + Transcendentals.E2) * s + Transcendentals.E0;
            double odd = ((s + Transcendentals.E3) * s + Transcendentals.E1) * r;
            near[i] = 2 * odd / (even - odd);
        }
        for (int i = 0; i < n; i++) {
            double far = Math.floor(Math.min(Math.abs(x[i]) * (1 / NEAR_ZERO), 1));
            exp[i] = far * (exp[i] - 1) + (1 - far) * near[i];
        }
    }

    public static void tanh(double[] out, double[] a, double[] b, double[] x, int width, int n) {
        for (int i = 0; i < n; i++) {
            a[i] = 2 * Math.max(-20, Math.min(x[i], 20));
        }
        expm1(out, b, a, width, n);
        for (int i = 0; i < n; i++) {
            out[i] /= out[i] + 2;
        }
    }

    public static void log1mExp(double[] out, double[] exp, double[] rest, double[] a, double[] x, int width, int n) {
        Kernels.exp(exp, x, width, n);
        System.arraycopy(exp, 0, rest, 0, n);
        lessOne(rest, a, x, n);
        for (int i = 0; i < n; i++) {
            rest[i] = 0 - rest[i];
        }
        Kernels.log(out, a, rest, 0, width, n);
        // Where the rest is near 1, this puts back what taking it from 1 rounded away.
        for (int i = 0; i < n; i++) {
            out[i] += Math.floor(Math.min(-x[i], 1)) * ((1 - rest[i]) - exp[i]) / rest[i];
        }
        for (int i = 0; i < n; i++) {
            if (!(x[i] < -Double.MIN_NORMAL)) {
                out[i] = Elementary.log1mExp(x[i]);
            }
        }
    }

    /** exp(y log x), with what rounding takes from the logarithm and from the product put back. */
    public static void pow(
            double[] out, double[] log, double[] a, double[] b, double[] x, double[] y, int width, int n) {
        Kernels.log(log, a, x, 0, width, n);
        Kernels.exp(a, log, width, n);
        // A logarithm below 1 in size is good enough as it is, and a power near 1 then stays on its side of 1.
        for (int i = 0; i < n; i++) {
            a[i] = Math.floor(Math.min(Math.abs(log[i]), 1)) * (x[i] - a[i]) / x[i];
        }
        for (int i = 0; i < n; i++) {
            b[i] = y[i] * log[i];
            a[i] = MultiplyAdd.of(y[i], log[i], -b[i]) + y[i] * a[i];
        }
        Kernels.exp(out, b, width, n);
        for (int i = 0; i < n; i++) {
            out[i] += out[i] * a[i];
        }
        for (int i = 0; i < n; i++) {
            double size = Math.max(Math.abs(b[i]), Math.abs(log[i]));
            if (!(size <= Transcendentals.EXP_RANGE && Math.abs(y[i]) <= EXPONENT_RANGE)) {
                out[i] = Scalars.pow(x[i], y[i]);
            }
        }
    }

    static void redoBeyond(double range, double[] out, double[] x, int n, DoubleUnaryOperator function) {
        redoOutside(-range, range, out, x, n, function);
    }

    static void redoOutside(double least, double most, double[] out, double[] x, int n, DoubleUnaryOperator function) {
        for (int i = 0; i < n; i++) {
            if (!(x[i] >= least && x[i] <= most)) {
                out[i] = function.applyAsDouble(x[i]);
            }
        }
    }
}
