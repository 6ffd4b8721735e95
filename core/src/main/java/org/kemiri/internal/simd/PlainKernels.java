package org.kemiri.internal.simd;

import static org.kemiri.internal.simd.Series.E10;
import static org.kemiri.internal.simd.Series.E11;
import static org.kemiri.internal.simd.Series.E12;
import static org.kemiri.internal.simd.Series.E2;
import static org.kemiri.internal.simd.Series.E3;
import static org.kemiri.internal.simd.Series.E4;
import static org.kemiri.internal.simd.Series.E5;
import static org.kemiri.internal.simd.Series.E6;
import static org.kemiri.internal.simd.Series.E7;
import static org.kemiri.internal.simd.Series.E8;
import static org.kemiri.internal.simd.Series.E9;
import static org.kemiri.internal.simd.Series.EXPONENT_MASK;
import static org.kemiri.internal.simd.Series.EXP_RANGE;
import static org.kemiri.internal.simd.Series.L1;
import static org.kemiri.internal.simd.Series.L2;
import static org.kemiri.internal.simd.Series.L3;
import static org.kemiri.internal.simd.Series.L4;
import static org.kemiri.internal.simd.Series.L5;
import static org.kemiri.internal.simd.Series.L6;
import static org.kemiri.internal.simd.Series.L7;
import static org.kemiri.internal.simd.Series.L8;
import static org.kemiri.internal.simd.Series.L9;
import static org.kemiri.internal.simd.Series.LN2_HIGH;
import static org.kemiri.internal.simd.Series.LN2_LOW;
import static org.kemiri.internal.simd.Series.LOG2_E;
import static org.kemiri.internal.simd.Series.ROOT_HALF_BITS;
import static org.kemiri.internal.simd.Series.ROUNDER;
import static org.kemiri.internal.simd.Series.compound;

/**
 * The kernels, as loops that need no incubator module. Each works on the first {@code n} elements; an output is never
 * also an input, and a mask holds 0 or 1. They use only exactly rounded operations and sum in a fixed order (four
 * accumulators of eight lanes), so they agree bit for bit with their Vector API twins at any vector width.
 */
public final class PlainKernels {
    private PlainKernels() {}

    public static void exp(double[] out, double[] x, int n) {
        // Work on bits stops C2 from vectorising a loop, and so does a long body: hence three loops.
        for (int i = 0; i < n; i++) {
            double k = (x[i] * LOG2_E + ROUNDER) - ROUNDER;
            out[i] = (x[i] - k * LN2_HIGH) - k * LN2_LOW;
        }
        for (int i = 0; i < n; i++) {
            double r = out[i];
            double s = r * r;
            double even = ((((s * E12 + E10) * s + E8) * s + E6) * s + E4) * s + E2;
            double odd = (((s * E11 + E9) * s + E7) * s + E5) * s + E3;
            out[i] = ((odd * r + even) * s + r) + 1;
        }
        for (int i = 0; i < n; i++) {
            long power = Double.doubleToRawLongBits(x[i] * LOG2_E + ROUNDER) << 52;
            out[i] = Math.abs(x[i]) <= EXP_RANGE
                    ? Double.longBitsToDouble(Double.doubleToRawLongBits(out[i]) + power)
                    : Math.exp(x[i]);
        }
    }

    /** log(x + shift), for a shift of 0 or 1. What the addition rounds away is put back. */
    public static void log(double[] out, double[] x, double shift, int n) {
        for (int i = 0; i < n; i++) {
            long bits = Double.doubleToRawLongBits(x[i] + shift);
            out[i] = Double.longBitsToDouble(bits - ((bits - ROOT_HALF_BITS) & EXPONENT_MASK));
        }
        for (int i = 0; i < n; i++) {
            double f = out[i] - 1;
            double s = f / (f + 2);
            double z = s * s;
            double w = z * z;
            double odd = (((w * L9 + L7) * w + L5) * w + L3) * w + L1;
            double even = ((w * L8 + L6) * w + L4) * w + L2;
            out[i] = f - s * (f - (even * z + odd) * z);
        }
        for (int i = 0; i < n; i++) {
            double sum = x[i] + shift;
            double k = (int) ((Double.doubleToRawLongBits(sum) - ROOT_HALF_BITS) >> 52);
            double low = shift == 0 ? k * LN2_LOW : k * LN2_LOW + (x[i] - (sum - shift)) / sum;
            out[i] = Series.isNormalPositive(sum) ? k * LN2_HIGH + (out[i] + low) : Math.log(sum);
        }
    }

    /** The logistic function of x, from {@code small = exp(-|x|)}. */
    public static void logistic(double[] out, double[] x, double[] small, int n) {
        // The first loop gives 0 or 1 without a branch; where x is so near 0 that it does not, small is 1.
        for (int i = 0; i < n; i++) {
            out[i] = Math.max(small[i], Math.min(x[i] * 0x1p900, 1));
        }
        for (int i = 0; i < n; i++) {
            out[i] /= small[i] + 1;
        }
    }

    public static void less(double[] out, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = a[i] < b[i] ? 1 : 0;
        }
    }

    public static void lessOrEqual(double[] out, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = a[i] <= b[i] ? 1 : 0;
        }
    }

    public static void equal(double[] out, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = a[i] == b[i] ? 1 : 0;
        }
    }

    public static void select(double[] out, double[] mask, double[] ifTrue, double[] ifFalse, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = mask[i] == 0 ? ifFalse[i] : ifTrue[i];
        }
    }

    public static void scale(double[] out, double[] factor, double[] x, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = factor[i] == 0 ? 0 : factor[i] * x[i];
        }
    }

    public static void addInto(double[] to, double[] x, int start, int n) {
        for (int i = 0; i < n; i++) {
            to[start + i] += x[i];
        }
    }

    /** 1 if every element lies between the bounds, which are included. */
    public static int within(double[] x, double low, double high, int n) {
        for (int i = 0; i < n; i++) {
            if (!(x[i] >= low && x[i] <= high)) {
                return 0;
            }
        }
        return 1;
    }

    public static double sum(double[] x, int n) {
        double total = 0;
        for (int lane = 0; lane < 8; lane++) {
            double a = 0;
            double b = 0;
            double c = 0;
            double d = 0;
            int i = lane;
            for (int end = n & ~31; i < end; i += 32) {
                a += x[i];
                b += x[i + 8];
                c += x[i + 16];
                d += x[i + 24];
            }
            for (int end = n & ~7; i < end; i += 8) {
                a += x[i];
            }
            total += (a + b) + (c + d);
        }
        for (int i = n & ~7; i < n; i++) {
            total += x[i];
        }
        return total;
    }

    public static double dot(double[] x, double[] y, int n) {
        double total = 0;
        for (int lane = 0; lane < 8; lane++) {
            double a = 0;
            double b = 0;
            double c = 0;
            double d = 0;
            int i = lane;
            for (int end = n & ~31; i < end; i += 32) {
                a += x[i] * y[i];
                b += x[i + 8] * y[i + 8];
                c += x[i + 16] * y[i + 16];
                d += x[i + 24] * y[i + 24];
            }
            for (int end = n & ~7; i < end; i += 8) {
                a += x[i] * y[i];
            }
            total += (a + b) + (c + d);
        }
        for (int i = n & ~7; i < n; i++) {
            total += x[i] * y[i];
        }
        return total;
    }

    /** The sum of log(1 + x) for x that are not negative, as the log of a product. */
    public static double sumLog1p(double[] x, int n) {
        double total = 0;
        for (int lane = 0; lane < 8; lane++) {
            double a = 0;
            double b = 0;
            double c = 0;
            double d = 0;
            int i = lane;
            for (int end = n & ~31; i < end; i += 32) {
                a = compound(a, x[i]);
                b = compound(b, x[i + 8]);
                c = compound(c, x[i + 16]);
                d = compound(d, x[i + 24]);
            }
            for (int end = n & ~7; i < end; i += 8) {
                a = compound(a, x[i]);
            }
            total = compound(total, compound(compound(a, b), compound(c, d)));
        }
        return Series.finishSumLog1p(total, x, n & ~7, n);
    }
}
