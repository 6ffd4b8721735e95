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

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The twins of {@link PlainKernels}. Only twins touch the Vector API. Elementwise kernels run on into the
 * padding of their buffers. No vector is passed to a helper method: one that C2 did not inline would box it.
 */
public final class VectorKernels {
    private static final VectorSpecies<Double> SPECIES =
            DoubleVector.SPECIES_PREFERRED.length() > 8 ? DoubleVector.SPECIES_512 : DoubleVector.SPECIES_PREFERRED;
    private static final int WIDTH = SPECIES.length();

    private VectorKernels() {}

    public static boolean isFast() {
        return WIDTH >= 2 && (WIDTH >= 4 || System.getProperty("os.arch").equals("aarch64"));
    }

    public static void exp(double[] out, double[] x, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            DoubleVector v = DoubleVector.fromArray(SPECIES, x, i);
            DoubleVector rounded = v.mul(LOG2_E).add(ROUNDER);
            DoubleVector k = rounded.sub(ROUNDER);
            DoubleVector r = v.sub(k.mul(LN2_HIGH)).sub(k.mul(LN2_LOW));
            DoubleVector s = r.mul(r);
            DoubleVector even = s.mul(E12)
                    .add(E10)
                    .mul(s)
                    .add(E8)
                    .mul(s)
                    .add(E6)
                    .mul(s)
                    .add(E4)
                    .mul(s)
                    .add(E2);
            DoubleVector odd =
                    s.mul(E11).add(E9).mul(s).add(E7).mul(s).add(E5).mul(s).add(E3);
            LongVector power = rounded.reinterpretAsLongs().lanewise(VectorOperators.LSHL, 52);
            odd.mul(r)
                    .add(even)
                    .mul(s)
                    .add(r)
                    .add(1)
                    .reinterpretAsLongs()
                    .add(power)
                    .reinterpretAsDoubles()
                    .intoArray(out, i);
        }
        if (within(x, -EXP_RANGE, EXP_RANGE, n) == 0) {
            for (int i = 0; i < n; i++) {
                out[i] = Math.abs(x[i]) <= EXP_RANGE ? out[i] : Math.exp(x[i]);
            }
        }
    }

    public static void log(double[] out, double[] x, double shift, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            LongVector bits = DoubleVector.fromArray(SPECIES, x, i).add(shift).reinterpretAsLongs();
            DoubleVector f = bits.sub(bits.sub(ROOT_HALF_BITS).and(EXPONENT_MASK))
                    .reinterpretAsDoubles()
                    .sub(1);
            DoubleVector s = f.div(f.add(2));
            DoubleVector z = s.mul(s);
            DoubleVector w = z.mul(z);
            DoubleVector odd =
                    w.mul(L9).add(L7).mul(w).add(L5).mul(w).add(L3).mul(w).add(L1);
            DoubleVector even = w.mul(L8).add(L6).mul(w).add(L4).mul(w).add(L2);
            f.sub(s.mul(f.sub(even.mul(z).add(odd).mul(z)))).intoArray(out, i);
        }
        addExponent(out, x, shift, n);
        if (within(x, shift == 0 ? Double.MIN_NORMAL : Math.nextUp(-1.0), Double.MAX_VALUE, n) == 0) {
            for (int i = 0; i < n; i++) {
                out[i] = Series.isNormalPositive(x[i] + shift) ? out[i] : Math.log(x[i] + shift);
            }
        }
    }

    private static void addExponent(double[] out, double[] x, double shift, int n) {
        // The exponent, made positive, is shifted into the low bits of ROUNDER: few processors convert longs.
        long bias = (1024L << 52) - ROOT_HALF_BITS;
        for (int i = 0; i < n; i += WIDTH) {
            DoubleVector v = DoubleVector.fromArray(SPECIES, x, i);
            DoubleVector sum = v.add(shift);
            DoubleVector k = sum.reinterpretAsLongs()
                    .add(bias)
                    .lanewise(VectorOperators.LSHR, 52)
                    .add(Double.doubleToRawLongBits(ROUNDER))
                    .reinterpretAsDoubles()
                    .sub(ROUNDER + 1024);
            DoubleVector low = k.mul(LN2_LOW).add(v.sub(sum.sub(shift)).div(sum));
            k.mul(LN2_HIGH)
                    .add(DoubleVector.fromArray(SPECIES, out, i).add(low))
                    .intoArray(out, i);
        }
    }

    public static void logistic(double[] out, double[] x, double[] small, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            DoubleVector e = DoubleVector.fromArray(SPECIES, small, i);
            e.blend(1.0, DoubleVector.fromArray(SPECIES, x, i).compare(VectorOperators.GE, 0.0))
                    .div(e.add(1))
                    .intoArray(out, i);
        }
    }

    public static void less(double[] out, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            var holds = DoubleVector.fromArray(SPECIES, a, i)
                    .compare(VectorOperators.LT, DoubleVector.fromArray(SPECIES, b, i));
            DoubleVector.zero(SPECIES).blend(1.0, holds).intoArray(out, i);
        }
    }

    public static void lessOrEqual(double[] out, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            var holds = DoubleVector.fromArray(SPECIES, a, i)
                    .compare(VectorOperators.LE, DoubleVector.fromArray(SPECIES, b, i));
            DoubleVector.zero(SPECIES).blend(1.0, holds).intoArray(out, i);
        }
    }

    public static void equal(double[] out, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            var holds = DoubleVector.fromArray(SPECIES, a, i)
                    .compare(VectorOperators.EQ, DoubleVector.fromArray(SPECIES, b, i));
            DoubleVector.zero(SPECIES).blend(1.0, holds).intoArray(out, i);
        }
    }

    public static void select(double[] out, double[] mask, double[] ifTrue, double[] ifFalse, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            var unset = DoubleVector.fromArray(SPECIES, mask, i).compare(VectorOperators.EQ, 0.0);
            DoubleVector.fromArray(SPECIES, ifTrue, i)
                    .blend(DoubleVector.fromArray(SPECIES, ifFalse, i), unset)
                    .intoArray(out, i);
        }
    }

    public static void scale(double[] out, double[] factor, double[] x, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            DoubleVector f = DoubleVector.fromArray(SPECIES, factor, i);
            f.mul(DoubleVector.fromArray(SPECIES, x, i))
                    .blend(0.0, f.compare(VectorOperators.EQ, 0.0))
                    .intoArray(out, i);
        }
    }

    public static void addInto(double[] to, double[] x, int start, int n) {
        int i = 0;
        for (int end = n & -WIDTH; i < end; i += WIDTH) {
            DoubleVector.fromArray(SPECIES, to, start + i)
                    .add(DoubleVector.fromArray(SPECIES, x, i))
                    .intoArray(to, start + i);
        }
        for (; i < n; i++) {
            to[start + i] += x[i];
        }
    }

    public static int within(double[] x, double low, double high, int n) {
        int i = 0;
        for (int end = n & -WIDTH; i < end; i += WIDTH) {
            DoubleVector v = DoubleVector.fromArray(SPECIES, x, i);
            if (!v.compare(VectorOperators.GE, low)
                    .and(v.compare(VectorOperators.LE, high))
                    .allTrue()) {
                return 0;
            }
        }
        while (i < n && x[i] >= low && x[i] <= high) {
            i++;
        }
        return i >= n ? 1 : 0;
    }

    public static double sum(double[] x, int n) {
        double total = 0;
        for (int lane = 0; lane < 8; lane += WIDTH) {
            DoubleVector a = DoubleVector.zero(SPECIES);
            DoubleVector b = a;
            DoubleVector c = a;
            DoubleVector d = a;
            int i = lane;
            for (int end = n & ~31; i < end; i += 32) {
                a = a.add(DoubleVector.fromArray(SPECIES, x, i));
                b = b.add(DoubleVector.fromArray(SPECIES, x, i + 8));
                c = c.add(DoubleVector.fromArray(SPECIES, x, i + 16));
                d = d.add(DoubleVector.fromArray(SPECIES, x, i + 24));
            }
            for (int end = n & ~7; i < end; i += 8) {
                a = a.add(DoubleVector.fromArray(SPECIES, x, i));
            }
            DoubleVector lanes = a.add(b).add(c.add(d));
            for (int k = 0; k < WIDTH; k++) {
                total += lanes.lane(k);
            }
        }
        for (int i = n & ~7; i < n; i++) {
            total += x[i];
        }
        return total;
    }

    public static double dot(double[] x, double[] y, int n) {
        double total = 0;
        for (int lane = 0; lane < 8; lane += WIDTH) {
            DoubleVector a = DoubleVector.zero(SPECIES);
            DoubleVector b = a;
            DoubleVector c = a;
            DoubleVector d = a;
            int i = lane;
            for (int end = n & ~31; i < end; i += 32) {
                a = a.add(DoubleVector.fromArray(SPECIES, x, i).mul(DoubleVector.fromArray(SPECIES, y, i)));
                b = b.add(DoubleVector.fromArray(SPECIES, x, i + 8).mul(DoubleVector.fromArray(SPECIES, y, i + 8)));
                c = c.add(DoubleVector.fromArray(SPECIES, x, i + 16).mul(DoubleVector.fromArray(SPECIES, y, i + 16)));
                d = d.add(DoubleVector.fromArray(SPECIES, x, i + 24).mul(DoubleVector.fromArray(SPECIES, y, i + 24)));
            }
            for (int end = n & ~7; i < end; i += 8) {
                a = a.add(DoubleVector.fromArray(SPECIES, x, i).mul(DoubleVector.fromArray(SPECIES, y, i)));
            }
            DoubleVector lanes = a.add(b).add(c.add(d));
            for (int k = 0; k < WIDTH; k++) {
                total += lanes.lane(k);
            }
        }
        for (int i = n & ~7; i < n; i++) {
            total += x[i] * y[i];
        }
        return total;
    }

    public static double sumLog1p(double[] x, int n) {
        double total = 0;
        for (int lane = 0; lane < 8; lane += WIDTH) {
            DoubleVector a = DoubleVector.zero(SPECIES);
            DoubleVector b = a;
            DoubleVector c = a;
            DoubleVector d = a;
            int i = lane;
            for (int end = n & ~31; i < end; i += 32) {
                DoubleVector xa = DoubleVector.fromArray(SPECIES, x, i);
                a = a.mul(xa.add(1)).add(xa);
                DoubleVector xb = DoubleVector.fromArray(SPECIES, x, i + 8);
                b = b.mul(xb.add(1)).add(xb);
                DoubleVector xc = DoubleVector.fromArray(SPECIES, x, i + 16);
                c = c.mul(xc.add(1)).add(xc);
                DoubleVector xd = DoubleVector.fromArray(SPECIES, x, i + 24);
                d = d.mul(xd.add(1)).add(xd);
            }
            for (int end = n & ~7; i < end; i += 8) {
                DoubleVector xa = DoubleVector.fromArray(SPECIES, x, i);
                a = a.mul(xa.add(1)).add(xa);
            }
            DoubleVector second = c.mul(d.add(1)).add(d);
            DoubleVector lanes = a.mul(b.add(1)).add(b).mul(second.add(1)).add(second);
            for (int k = 0; k < WIDTH; k++) {
                total = compound(total, lanes.lane(k));
            }
        }
        return Series.finishSumLog1p(total, x, n & ~7, n);
    }
}
