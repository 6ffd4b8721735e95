package org.kemiri.internal.simd;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The twins that use the Vector API. Each loop is short, since on JDK 17 a long one exhausts the inlining budget
 * and boxes its vectors, and for the same reason a vector is passed only to the smallest of helpers.
 */
final class VectorKernels implements Twins {
    private static final VectorSpecies<Double> SPECIES =
            DoubleVector.SPECIES_PREFERRED.length() > 8 ? DoubleVector.SPECIES_512 : DoubleVector.SPECIES_PREFERRED;
    private static final int WIDTH = SPECIES.length();

    @Override
    public boolean suitsProcessor() {
        return WIDTH >= 2 && (WIDTH >= 4 || System.getProperty("os.arch").equals("aarch64"));
    }

    /** C2 vectorises the plain twin too, but leaves up to 16 elements to scalar code, which shows on short blocks. */
    @Override
    public void expOfRemainder(double[] out, double[] x, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            DoubleVector v = DoubleVector.fromArray(SPECIES, x, i);
            DoubleVector k =
                    v.mul(Transcendentals.LOG2_E).add(Transcendentals.ROUNDER).sub(Transcendentals.ROUNDER);
            DoubleVector r = v.sub(k.mul(Transcendentals.LN2_HIGH)).sub(k.mul(Transcendentals.LN2_LOW));
            DoubleVector s = r.mul(r);
            DoubleVector even = s.add(Transcendentals.E4)
                    .mul(s)
                    .add(Transcendentals.E2)
                    .mul(s)
                    .add(Transcendentals.E0);
            DoubleVector odd = s.mul(Transcendentals.E5)
                    .add(Transcendentals.E3)
                    .mul(s)
                    .add(Transcendentals.E1)
                    .mul(r);
            odd.add(odd).div(even.sub(odd)).add(1).intoArray(out, i);
        }
    }

    @Override
    public void timesPowerOfTwo(double[] out, double[] x, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            DoubleVector.fromArray(SPECIES, x, i)
                    .mul(Transcendentals.LOG2_E)
                    .add(Transcendentals.ROUNDER)
                    .reinterpretAsLongs()
                    .lanewise(VectorOperators.LSHL, 52)
                    .add(DoubleVector.fromArray(SPECIES, out, i).reinterpretAsLongs())
                    .reinterpretAsDoubles()
                    .intoArray(out, i);
        }
    }

    @Override
    public void split(double[] mantissa, double[] exponent, double[] x, double shift, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            LongVector bits = DoubleVector.fromArray(SPECIES, x, i).add(shift).reinterpretAsLongs();
            LongVector biased = bits.add(Transcendentals.SPLIT_BIAS).lanewise(VectorOperators.LSHR, 52);
            bits.add(Transcendentals.UNIT_BIAS)
                    .sub(biased.lanewise(VectorOperators.LSHL, 52))
                    .reinterpretAsDoubles()
                    .intoArray(mantissa, i);
            biased.add(Transcendentals.ROUNDER_BITS)
                    .reinterpretAsDoubles()
                    .sub(Transcendentals.ROUNDER + 1023)
                    .intoArray(exponent, i);
        }
    }

    @Override
    public void logOfMantissa(double[] out, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            DoubleVector f = DoubleVector.fromArray(SPECIES, out, i).sub(1);
            DoubleVector s = f.div(f.add(2));
            DoubleVector z = s.mul(s);
            DoubleVector w = z.mul(z);
            DoubleVector odd = w.mul(Transcendentals.L9)
                    .add(Transcendentals.L7)
                    .mul(w)
                    .add(Transcendentals.L5)
                    .mul(w)
                    .add(Transcendentals.L3)
                    .mul(w)
                    .add(Transcendentals.L1);
            DoubleVector even = w.mul(Transcendentals.L8)
                    .add(Transcendentals.L6)
                    .mul(w)
                    .add(Transcendentals.L4)
                    .mul(w)
                    .add(Transcendentals.L2);
            f.sub(s.mul(f.sub(even.mul(z).add(odd).mul(z)))).intoArray(out, i);
        }
    }

    @Override
    public void logistic(double[] out, double[] x, double[] small, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            DoubleVector e = DoubleVector.fromArray(SPECIES, small, i);
            e.blend(1.0, DoubleVector.fromArray(SPECIES, x, i).compare(VectorOperators.GE, 0.0))
                    .div(e.add(1))
                    .intoArray(out, i);
        }
    }

    @Override
    public void less(double[] out, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            var holds = DoubleVector.fromArray(SPECIES, a, i)
                    .compare(VectorOperators.LT, DoubleVector.fromArray(SPECIES, b, i));
            DoubleVector.zero(SPECIES).blend(1.0, holds).intoArray(out, i);
        }
    }

    @Override
    public void lessOrEqual(double[] out, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            var holds = DoubleVector.fromArray(SPECIES, a, i)
                    .compare(VectorOperators.LE, DoubleVector.fromArray(SPECIES, b, i));
            DoubleVector.zero(SPECIES).blend(1.0, holds).intoArray(out, i);
        }
    }

    @Override
    public void equal(double[] out, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            var holds = DoubleVector.fromArray(SPECIES, a, i)
                    .compare(VectorOperators.EQ, DoubleVector.fromArray(SPECIES, b, i));
            DoubleVector.zero(SPECIES).blend(1.0, holds).intoArray(out, i);
        }
    }

    @Override
    public void select(double[] out, double[] mask, double[] ifTrue, double[] ifFalse, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            var unset = DoubleVector.fromArray(SPECIES, mask, i).compare(VectorOperators.EQ, 0.0);
            DoubleVector.fromArray(SPECIES, ifTrue, i)
                    .blend(DoubleVector.fromArray(SPECIES, ifFalse, i), unset)
                    .intoArray(out, i);
        }
    }

    @Override
    public void scale(double[] out, double[] factor, double[] x, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            DoubleVector f = DoubleVector.fromArray(SPECIES, factor, i);
            f.mul(DoubleVector.fromArray(SPECIES, x, i))
                    .blend(0.0, f.compare(VectorOperators.EQ, 0.0))
                    .intoArray(out, i);
        }
    }

    @Override
    public void addInto(double[] to, double[] x, int start, int n) {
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

    @Override
    public int within(double[] x, double low, double high, int n) {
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

    @Override
    public double sum(double[] x, int n) {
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
            total = addLanes(total, lanes);
        }
        for (int i = n & ~7; i < n; i++) {
            total += x[i];
        }
        return total;
    }

    @Override
    public double sumPositive(double[] x, int n) {
        double total = 0;
        for (int lane = 0; lane < 8; lane += WIDTH) {
            DoubleVector sum = DoubleVector.zero(SPECIES);
            for (int i = lane, end = n & ~7; i < end; i += 8) {
                DoubleVector v = DoubleVector.fromArray(SPECIES, x, i);
                sum = sum.add(v.blend(0.0, v.compare(VectorOperators.LT, 0.0)));
            }
            total = addLanes(total, sum);
        }
        for (int i = n & ~7; i < n; i++) {
            total += Math.max(x[i], 0);
        }
        return total;
    }

    @Override
    public void threeDots(double[] out, double[] x, double[] a, double[] b, double[] c, int n) {
        double first = 0, second = 0, third = 0;
        for (int lane = 0; lane < 8; lane += WIDTH) {
            DoubleVector p = DoubleVector.zero(SPECIES), q = p, r = p;
            for (int i = lane, end = n & ~7; i < end; i += 8) {
                DoubleVector v = DoubleVector.fromArray(SPECIES, x, i);
                p = p.add(v.mul(DoubleVector.fromArray(SPECIES, a, i)));
                q = q.add(v.mul(DoubleVector.fromArray(SPECIES, b, i)));
                r = r.add(v.mul(DoubleVector.fromArray(SPECIES, c, i)));
            }
            first = addLanes(first, p);
            second = addLanes(second, q);
            third = addLanes(third, r);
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
        for (int lane = 0; lane < 8; lane += WIDTH) {
            DoubleVector a = DoubleVector.zero(SPECIES);
            DoubleVector b = a;
            DoubleVector c = a;
            DoubleVector d = a;
            int i = lane;
            for (int end = n & ~31; i < end; i += 32) {
                a = a.add(DoubleVector.fromArray(SPECIES, x, xAt + i).mul(DoubleVector.fromArray(SPECIES, y, yAt + i)));
                b = b.add(DoubleVector.fromArray(SPECIES, x, xAt + i + 8)
                        .mul(DoubleVector.fromArray(SPECIES, y, yAt + i + 8)));
                c = c.add(DoubleVector.fromArray(SPECIES, x, xAt + i + 16)
                        .mul(DoubleVector.fromArray(SPECIES, y, yAt + i + 16)));
                d = d.add(DoubleVector.fromArray(SPECIES, x, xAt + i + 24)
                        .mul(DoubleVector.fromArray(SPECIES, y, yAt + i + 24)));
            }
            for (int end = n & ~7; i < end; i += 8) {
                a = a.add(DoubleVector.fromArray(SPECIES, x, xAt + i).mul(DoubleVector.fromArray(SPECIES, y, yAt + i)));
            }
            DoubleVector lanes = a.add(b).add(c.add(d));
            total = addLanes(total, lanes);
        }
        for (int i = n & ~7; i < n; i++) {
            total += x[xAt + i] * y[yAt + i];
        }
        return total;
    }

    @Override
    public double sumLog1p(double[] x, int n) {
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
            total = compoundLanes(total, lanes);
        }
        return Compounding.finishSumLog1p(total, x, n & ~7, n);
    }

    /** A lane is cheap to read only if its number is a constant. */
    private static double addLanes(double total, DoubleVector v) {
        double two = total + v.lane(0) + v.lane(1);
        double four = WIDTH > 2 ? two + v.lane(2) + v.lane(3) : two;
        return WIDTH > 4 ? four + v.lane(4) + v.lane(5) + v.lane(6) + v.lane(7) : four;
    }

    private static double compoundLanes(double total, DoubleVector v) {
        double two = compoundPair(total, v.lane(0), v.lane(1));
        double four = WIDTH > 2 ? compoundPair(two, v.lane(2), v.lane(3)) : two;
        return WIDTH > 4 ? compoundPair(compoundPair(four, v.lane(4), v.lane(5)), v.lane(6), v.lane(7)) : four;
    }

    private static double compoundPair(double total, double first, double second) {
        return Compounding.compound(Compounding.compound(total, first), second);
    }
}
