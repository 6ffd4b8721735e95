package org.kemiri.internal.simd;

/**
 * Exponentials and logarithms of a block, good to 3 ulp, by {@link Twins}, which share these constants. An element out of
 * their range goes to the scalar function.
 */
final class Transcendentals {
    /** Adding this rounds a modest number to an integer, which then stands in the low bits. */
    static final double ROUNDER = 0x1.8p52;

    static final double LOG2_E = 1 / Math.log(2);

    /** log 2 in two parts; the first has 32 bits, so that its product with an exponent is exact. */
    static final double LN2_HIGH = 0x1.62e42feep-1;

    static final double LN2_LOW = 0x1.a39ef35793c76p-33;

    /** Within this, neither exp(x) nor its power of two leaves the normal range. */
    static final double EXP_RANGE = 700;

    /** A {@link #ROUNDER} for k that leaves in the low bits the exponent field of 2^(k + 1). */
    static final double EXP_ROUNDER = ROUNDER + 1024;

    // exp(r) is (even + odd) / (even - odd) for polynomials of degrees 4 and 5, the second monic. They interpolate it
    // near the Chebyshev points of |r| <= log(2) / 2, where their error is 2e-18.
    static final double E0 = 30262.715036663983;
    static final double E1 = E0 / 2;
    static final double E2 = 3362.433687448844;
    static final double E3 = 420.27038386344765;
    static final double E4 = 30.01351531900702;

    static final long ROUNDER_BITS = Double.doubleToRawLongBits(ROUNDER);

    static final long UNIT_BIAS = 1023L << 52;

    /** Added to a number's bits, this carries into the exponent from a mantissa of sqrt(2) on. */
    static final long SPLIT_BIAS = UNIT_BIAS - Double.doubleToRawLongBits(Math.sqrt(0.5));

    /** The exponent of a number that is not positive and normal is larger than this in size. */
    static final double LOG_RANGE = 1020;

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

    private Transcendentals() {}

    /** exp(min(x, cap)), for a cap of at least {@link #EXP_RANGE}. */
    static void exp(Twins twins, double[] out, double[] x, double cap, int n) {
        if (!twins.exp(out, x, n)) {
            for (int i = 0; i < n; i++) {
                if (!(Math.abs(x[i]) <= EXP_RANGE)) {
                    out[i] = Math.exp(Math.min(x[i], cap));
                }
            }
        }
    }

    /** log(x + shift), for a shift of 0 or 1. */
    static void log(Twins twins, double[] out, double[] exponent, double[] x, double shift, int n) {
        if (!twins.log(out, exponent, x, shift, n)) {
            for (int i = 0; i < n; i++) {
                if (Math.abs(exponent[i]) > LOG_RANGE) {
                    out[i] = Math.log(x[i] + shift);
                }
            }
        }
    }
}
