package org.kemiri.internal.simd;

import org.kemiri.internal.ir.Scalars;

/** The constants of the exponential and logarithm kernels, and the scalar steps that both sets of kernels share. */
final class Series {
    /** Adding this rounds a modest number to an integer, which then stands in the low bits. */
    static final double ROUNDER = 0x1.8p52;

    static final double LOG2_E = 1 / Math.log(2);

    /** log 2 in two parts; the first has 32 bits, so that its product with an exponent is exact. */
    static final double LN2_HIGH = 0x1.62e42feep-1;

    static final double LN2_LOW = 0x1.a39ef35793c76p-33;

    /** Within this, neither exp(x) nor its power of two leaves the normal range. */
    static final double EXP_RANGE = 700;

    // Taylor's series of exp(r) to the 12th power: for |r| <= log(2) / 2 the rest is below 2e-16.
    static final double E2 = 1.0 / 2;
    static final double E3 = E2 / 3;
    static final double E4 = E3 / 4;
    static final double E5 = E4 / 5;
    static final double E6 = E5 / 6;
    static final double E7 = E6 / 7;
    static final double E8 = E7 / 8;
    static final double E9 = E8 / 9;
    static final double E10 = E9 / 10;
    static final double E11 = E10 / 11;
    static final double E12 = E11 / 12;

    /** A logarithm's argument is scaled by a power of two into [sqrt(1/2), sqrt(2)). */
    static final long ROOT_HALF_BITS = Double.doubleToRawLongBits(Math.sqrt(0.5));

    static final long EXPONENT_MASK = 0xFFFL << 52;

    // log(1 + f) = 2 atanh(s) for s = f / (2 + f); with s^2 < 0.03, these terms leave 2e-17.
    static final double L1 = 2.0 / 3;
    static final double L2 = 2.0 / 5;
    static final double L3 = 2.0 / 7;
    static final double L4 = 2.0 / 9;
    static final double L5 = 2.0 / 11;
    static final double L6 = 2.0 / 13;
    static final double L7 = 2.0 / 15;
    static final double L8 = 2.0 / 17;
    static final double L9 = 2.0 / 19;

    private Series() {}

    static boolean isNormalPositive(double x) {
        return x >= Double.MIN_NORMAL && x <= Double.MAX_VALUE;
    }

    /** (1 + a)(1 + b) - 1, which keeps the digits of small a and b. */
    static double compound(double a, double b) {
        return a * (b + 1) + b;
    }

    /** Ends a sum of log(1 + x): compounds the elements from {@code done} on, and starts again if that overflows. */
    static double finishSumLog1p(double compounded, double[] x, int done, int n) {
        double all = compounded;
        for (int i = done; i < n; i++) {
            all = compound(all, x[i]);
        }
        if (all <= Double.MAX_VALUE) {
            return Scalars.log1p(all);
        }
        double sum = 0;
        double run = 0;
        for (int i = 0; i < n; i++) {
            double longer = compound(run, x[i]);
            if (longer <= Double.MAX_VALUE) {
                run = longer;
            } else {
                sum += Scalars.log1p(run);
                run = x[i];
            }
        }
        return sum + Scalars.log1p(run);
    }
}
