package org.kemiri.internal.simd;

/** The twins that need no incubator module. C2 vectorises those of their loops that are short and hold no bit patterns. */
final class PlainKernels implements Twins {
    /** Of two, within both {@link Transcendentals#EXP_RANGE} and {@link Transcendentals#LOG_RANGE}. */
    private static final long LARGEST_POWER = 1000;

    @Override
    public int width() {
        return 0;
    }

    @Override
    public boolean exp(double[] out, double[] x, int n) {
        expOfRemainder(out, x, n);
        return timesPowerOfTwo(out, x, n);
    }

    /** Half of exp(x), over the power of two that is nearest to it. */
    private static void expOfRemainder(double[] out, double[] x, int n) {
        for (int i = 0; i < n; i++) {
            double v = x[i];
            double k = rounded(v) - Transcendentals.EXP_ROUNDER;
            double r = MultiplyAdd.of(k, -Transcendentals.LN2_LOW, MultiplyAdd.of(k, -Transcendentals.LN2_HIGH, v));
            double s = r * r;
            double even =
                    MultiplyAdd.of(MultiplyAdd.of(s, Transcendentals.E4, Transcendentals.E2), s, Transcendentals.E0);
            double odd = MultiplyAdd.of(s + Transcendentals.E3, s, Transcendentals.E1) * r;
            out[i] = odd / (even - odd) + 0.5;
        }
    }

    /** Says whether every power is in range, which its bits show at almost no cost. */
    private static boolean timesPowerOfTwo(double[] out, double[] x, int n) {
        long signs = 0;
        for (int i = 0; i < n; i++) {
            long bits = Double.doubleToRawLongBits(rounded(x[i]));
            out[i] *= Double.longBitsToDouble(bits << 52);
            long power = bits - (Transcendentals.ROUNDER_BITS + 1024);
            signs |= (LARGEST_POWER - power) | (LARGEST_POWER + power);
        }
        return signs >= 0;
    }

    private static double rounded(double x) {
        return MultiplyAdd.of(x, Transcendentals.LOG2_E, Transcendentals.EXP_ROUNDER);
    }

    @Override
    public boolean log(double[] out, double[] exponent, double[] x, double shift, int n) {
        boolean inRange = split(out, exponent, x, shift, n);
        logOfMantissa(out, n);
        if (shift != 0) {
            restoreRounding(out, x, n);
        }
        addExponent(out, exponent, n);
        return inRange;
    }

    /** Writes x + shift as a mantissa in [sqrt(1/2), sqrt(2)) times 2 to an exponent. */
    private static boolean split(double[] mantissa, double[] exponent, double[] x, double shift, int n) {
        long signs = 0;
        for (int i = 0; i < n; i++) {
            long bits = Double.doubleToRawLongBits(x[i] + shift);
            long biased = (bits + Transcendentals.SPLIT_BIAS) >>> 52;
            mantissa[i] = Double.longBitsToDouble(bits + Transcendentals.UNIT_BIAS - (biased << 52));
            exponent[i] =
                    Double.longBitsToDouble(biased + Transcendentals.ROUNDER_BITS) - (Transcendentals.ROUNDER + 1023);
            signs |= (LARGEST_POWER + 1023 - biased) | (LARGEST_POWER - 1023 + biased);
        }
        return signs >= 0;
    }

    private static void logOfMantissa(double[] out, int n) {
        for (int i = 0; i < n; i++) {
            double f = out[i] - 1;
            double s = f / (f + 2);
            double z = s * s;
            double w = z * z;
            double odd = MultiplyAdd.of(w, Transcendentals.L9, Transcendentals.L7);
            odd = MultiplyAdd.of(odd, w, Transcendentals.L5);
            odd = MultiplyAdd.of(odd, w, Transcendentals.L3);
            odd = MultiplyAdd.of(odd, w, Transcendentals.L1);
            double even = MultiplyAdd.of(w, Transcendentals.L8, Transcendentals.L6);
            even = MultiplyAdd.of(even, w, Transcendentals.L4);
            even = MultiplyAdd.of(even, w, Transcendentals.L2);
            out[i] = f - s * (f - MultiplyAdd.of(even, z, odd) * z);
        }
    }

    /** Puts back, to first order, what adding 1 rounded away. */
    private static void restoreRounding(double[] out, double[] x, int n) {
        for (int i = 0; i < n; i++) {
            double sum = x[i] + 1;
            out[i] += (x[i] - (sum - 1)) / sum;
        }
    }

    private static void addExponent(double[] out, double[] exponent, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = exponent[i] * Transcendentals.LN2_HIGH + (out[i] + exponent[i] * Transcendentals.LN2_LOW);
        }
    }

    @Override
    public void addInto(double[] to, double[] x, int start, int n) {
        for (int i = 0; i < n; i++) {
            to[start + i] += x[i];
        }
    }

    @Override
    public double dot(double[] x, int xAt, double[] y, int yAt, int n) {
        return fourLanes(x, xAt, y, yAt, n, 0) + fourLanes(x, xAt, y, yAt, n, 4);
    }

    private static double fourLanes(double[] x, int xAt, double[] y, int yAt, int n, int lane) {
        double a = 0, b = 0, c = 0, d = 0;
        int whole = n & -8;
        for (int i = lane; i < whole; i += 8) {
            a += x[xAt + i] * y[yAt + i];
            b += x[xAt + i + 1] * y[yAt + i + 1];
            c += x[xAt + i + 2] * y[yAt + i + 2];
            d += x[xAt + i + 3] * y[yAt + i + 3];
        }
        int last = n - 8 + lane;
        a += last >= whole ? x[xAt + last] * y[yAt + last] : 0;
        b += last + 1 >= whole ? x[xAt + last + 1] * y[yAt + last + 1] : 0;
        c += last + 2 >= whole ? x[xAt + last + 2] * y[yAt + last + 2] : 0;
        d += last + 3 >= whole ? x[xAt + last + 3] * y[yAt + last + 3] : 0;
        return (a + b) + (c + d);
    }
}
