package org.kemiri.internal.simd;

/** The twins that need no incubator module. */
final class PlainKernels implements Twins {
    @Override
    public void expOfRemainder(double[] out, double[] x, int n) {
        for (int i = 0; i < n; i++) {
            double v = x[i];
            double k = (v * Transcendentals.LOG2_E + Transcendentals.ROUNDER) - Transcendentals.ROUNDER;
            double r = (v - k * Transcendentals.LN2_HIGH) - k * Transcendentals.LN2_LOW;
            double s = r * r;
            double even = ((s + Transcendentals.E4) * s + Transcendentals.E2) * s + Transcendentals.E0;
            double odd = ((s * Transcendentals.E5 + Transcendentals.E3) * s + Transcendentals.E1) * r;
            out[i] = (odd + odd) / (even - odd) + 1;
        }
    }

    @Override
    public void timesPowerOfTwo(double[] out, double[] x, int n) {
        for (int i = 0; i < n; i++) {
            long power = Double.doubleToRawLongBits(x[i] * Transcendentals.LOG2_E + Transcendentals.ROUNDER) << 52;
            out[i] = Double.longBitsToDouble(Double.doubleToRawLongBits(out[i]) + power);
        }
    }

    @Override
    public void split(double[] mantissa, double[] exponent, double[] x, double shift, int n) {
        for (int i = 0; i < n; i++) {
            long bits = Double.doubleToRawLongBits(x[i] + shift);
            long biased = (bits + Transcendentals.SPLIT_BIAS) >>> 52;
            mantissa[i] = Double.longBitsToDouble(bits + Transcendentals.UNIT_BIAS - (biased << 52));
            exponent[i] =
                    Double.longBitsToDouble(biased + Transcendentals.ROUNDER_BITS) - (Transcendentals.ROUNDER + 1023);
        }
    }

    @Override
    public void logOfMantissa(double[] out, int n) {
        for (int i = 0; i < n; i++) {
            double f = out[i] - 1;
            double s = f / (f + 2);
            double z = s * s;
            double w = z * z;
            double odd =
                    (((w * Transcendentals.L9 + Transcendentals.L7) * w + Transcendentals.L5) * w + Transcendentals.L3)
                                    * w
                            + Transcendentals.L1;
            double even =
                    ((w * Transcendentals.L8 + Transcendentals.L6) * w + Transcendentals.L4) * w + Transcendentals.L2;
            out[i] = f - s * (f - (even * z + odd) * z);
        }
    }

    @Override
    public void logistic(double[] out, double[] x, double[] small, int n) {
        // The first loop gives 0 or 1 without a branch; where x is so near 0 that it does not, small is 1.
        for (int i = 0; i < n; i++) {
            out[i] = Math.max(small[i], Math.min(x[i] * 0x1p900, 1));
        }
        for (int i = 0; i < n; i++) {
            out[i] /= small[i] + 1;
        }
    }

    @Override
    public void less(double[] out, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = a[i] < b[i] ? 1 : 0;
        }
    }

    @Override
    public void lessOrEqual(double[] out, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = a[i] <= b[i] ? 1 : 0;
        }
    }

    @Override
    public void equal(double[] out, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = a[i] == b[i] ? 1 : 0;
        }
    }

    @Override
    public void select(double[] out, double[] mask, double[] ifTrue, double[] ifFalse, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = mask[i] == 0 ? ifFalse[i] : ifTrue[i];
        }
    }

    @Override
    public void scale(double[] out, double[] factor, double[] x, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = factor[i] == 0 ? 0 : factor[i] * x[i];
        }
    }

    @Override
    public void addInto(double[] to, double[] x, int start, int n) {
        for (int i = 0; i < n; i++) {
            to[start + i] += x[i];
        }
    }

    @Override
    public int within(double[] x, double low, double high, int n) {
        for (int i = 0; i < n; i++) {
            if (!(x[i] >= low && x[i] <= high)) {
                return 0;
            }
        }
        return 1;
    }

    @Override
    public double sum(double[] x, int n) {
        double total = 0;
        for (int lane = 0; lane < 8 && n >= 8; lane++) {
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

    @Override
    public double sumPositive(double[] x, int n) {
        double total = 0;
        for (int lane = 0; lane < 8 && n >= 8; lane++) {
            double sum = 0;
            for (int i = lane, end = n & ~7; i < end; i += 8) {
                sum += Math.max(x[i], 0);
            }
            total += sum;
        }
        for (int i = n & ~7; i < n; i++) {
            total += Math.max(x[i], 0);
        }
        return total;
    }

    @Override
    public void threeDots(double[] out, double[] x, double[] a, double[] b, double[] c, int n) {
        double first = 0, second = 0, third = 0;
        for (int lane = 0; lane < 8 && n >= 8; lane++) {
            double p = 0, q = 0, r = 0;
            for (int i = lane, end = n & ~7; i < end; i += 8) {
                p += x[i] * a[i];
                q += x[i] * b[i];
                r += x[i] * c[i];
            }
            first += p;
            second += q;
            third += r;
        }
        for (int i = n & ~7; i < n; i++) {
            first += x[i] * a[i];
            second += x[i] * b[i];
            third += x[i] * c[i];
        }
        out[0] = first;
        out[1] = second;
        out[2] = third;
    }

    @Override
    public double dot(double[] x, int xAt, double[] y, int yAt, int n) {
        double total = 0;
        for (int lane = 0; lane < 8 && n >= 8; lane++) {
            double a = 0;
            double b = 0;
            double c = 0;
            double d = 0;
            int i = lane;
            for (int end = n & ~31; i < end; i += 32) {
                a += x[xAt + i] * y[yAt + i];
                b += x[xAt + i + 8] * y[yAt + i + 8];
                c += x[xAt + i + 16] * y[yAt + i + 16];
                d += x[xAt + i + 24] * y[yAt + i + 24];
            }
            for (int end = n & ~7; i < end; i += 8) {
                a += x[xAt + i] * y[yAt + i];
            }
            total += (a + b) + (c + d);
        }
        for (int i = n & ~7; i < n; i++) {
            total += x[xAt + i] * y[yAt + i];
        }
        return total;
    }

    @Override
    public double sumLog1p(double[] x, int n) {
        double total = 0;
        for (int lane = 0; lane < 8 && n >= 8; lane++) {
            double a = 0;
            double b = 0;
            double c = 0;
            double d = 0;
            int i = lane;
            for (int end = n & ~31; i < end; i += 32) {
                a = Compounding.compound(a, x[i]);
                b = Compounding.compound(b, x[i + 8]);
                c = Compounding.compound(c, x[i + 16]);
                d = Compounding.compound(d, x[i + 24]);
            }
            for (int end = n & ~7; i < end; i += 8) {
                a = Compounding.compound(a, x[i]);
            }
            total = Compounding.compound(
                    total, Compounding.compound(Compounding.compound(a, b), Compounding.compound(c, d)));
        }
        return Compounding.finishSumLog1p(total, x, n & ~7, n);
    }
}
