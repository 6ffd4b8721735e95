package org.kemiri.internal.simd;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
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
    private static final double[] LANE_NUMBERS = {0, 1, 2, 3, 4, 5, 6, 7};

    @Override
    public int width() {
        boolean wide =
                WIDTH >= 4 || (WIDTH == 2 && System.getProperty("os.arch").equals("aarch64"));
        return wide && MultiplyAdd.IS_FUSED ? WIDTH : 0;
    }

    @Override
    public boolean exp(double[] out, double[] x, int n) {
        DoubleVector squares = DoubleVector.zero(SPECIES);
        DoubleVector earlier = squares;
        int i = 0;
        for (; i < n; i += WIDTH) {
            DoubleVector v = DoubleVector.fromArray(SPECIES, x, i);
            DoubleVector rounded = v.fma(Transcendentals.LOG2_E, Transcendentals.EXP_ROUNDER);
            DoubleVector power = rounded.reinterpretAsLongs()
                    .lanewise(VectorOperators.LSHL, 52)
                    .reinterpretAsDoubles();
            DoubleVector k = rounded.sub(Transcendentals.EXP_ROUNDER);
            DoubleVector roughly = k.fma(k.broadcast(-Transcendentals.LN2_HIGH), v);
            DoubleVector r = k.fma(k.broadcast(-Transcendentals.LN2_LOW), roughly);
            DoubleVector s = r.mul(r);
            DoubleVector even = s.fma(Transcendentals.E4, Transcendentals.E2).fma(s, s.broadcast(Transcendentals.E0));
            DoubleVector odd = s.add(Transcendentals.E3)
                    .fma(s, s.broadcast(Transcendentals.E1))
                    .mul(r);
            odd.div(even.sub(odd)).add(0.5).mul(power).intoArray(out, i);
            earlier = squares;
            squares = v.fma(v, squares);
        }
        VectorMask<Double> padding =
                DoubleVector.fromArray(SPECIES, LANE_NUMBERS, 0).compare(VectorOperators.GE, (double) (n - i + WIDTH));
        return squares.blend(earlier, padding)
                .compare(VectorOperators.LE, Transcendentals.EXP_RANGE * Transcendentals.EXP_RANGE)
                .allTrue();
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

    private static boolean split(double[] mantissa, double[] exponent, double[] x, double shift, int n) {
        DoubleVector squares = DoubleVector.zero(SPECIES);
        DoubleVector earlier = squares;
        int i = 0;
        for (; i < n; i += WIDTH) {
            LongVector bits = DoubleVector.fromArray(SPECIES, x, i).add(shift).reinterpretAsLongs();
            LongVector biased = bits.add(Transcendentals.SPLIT_BIAS).lanewise(VectorOperators.LSHR, 52);
            bits.add(Transcendentals.UNIT_BIAS)
                    .sub(biased.lanewise(VectorOperators.LSHL, 52))
                    .reinterpretAsDoubles()
                    .intoArray(mantissa, i);
            DoubleVector power = biased.add(Transcendentals.ROUNDER_BITS)
                    .reinterpretAsDoubles()
                    .sub(Transcendentals.ROUNDER + 1023);
            power.intoArray(exponent, i);
            earlier = squares;
            squares = power.mul(power).add(squares);
        }
        VectorMask<Double> padding =
                DoubleVector.fromArray(SPECIES, LANE_NUMBERS, 0).compare(VectorOperators.GE, (double) (n - i + WIDTH));
        return squares.blend(earlier, padding)
                .compare(VectorOperators.LE, Transcendentals.LOG_RANGE * Transcendentals.LOG_RANGE)
                .allTrue();
    }

    private static void logOfMantissa(double[] out, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            DoubleVector f = DoubleVector.fromArray(SPECIES, out, i).sub(1);
            DoubleVector s = f.div(f.add(2));
            DoubleVector z = s.mul(s);
            DoubleVector w = z.mul(z);
            DoubleVector odd = w.fma(Transcendentals.L9, Transcendentals.L7)
                    .fma(w, w.broadcast(Transcendentals.L5))
                    .fma(w, w.broadcast(Transcendentals.L3))
                    .fma(w, w.broadcast(Transcendentals.L1));
            DoubleVector even = w.fma(Transcendentals.L8, Transcendentals.L6)
                    .fma(w, w.broadcast(Transcendentals.L4))
                    .fma(w, w.broadcast(Transcendentals.L2));
            f.sub(s.mul(f.sub(even.fma(z, odd).mul(z)))).intoArray(out, i);
        }
    }

    private static void restoreRounding(double[] out, double[] x, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            DoubleVector v = DoubleVector.fromArray(SPECIES, x, i);
            DoubleVector sum = v.add(1);
            DoubleVector.fromArray(SPECIES, out, i)
                    .add(v.sub(sum.sub(1)).div(sum))
                    .intoArray(out, i);
        }
    }

    private static void addExponent(double[] out, double[] exponent, int n) {
        for (int i = 0; i < n; i += WIDTH) {
            DoubleVector power = DoubleVector.fromArray(SPECIES, exponent, i);
            power.mul(Transcendentals.LN2_HIGH)
                    .add(DoubleVector.fromArray(SPECIES, out, i).add(power.mul(Transcendentals.LN2_LOW)))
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

    /** A narrow vector has a partner four lanes on, since starting a loop costs as much as a short one's work. */
    @Override
    public double dot(double[] x, int xAt, double[] y, int yAt, int n) {
        int whole = n & -8;
        double low = 0, high = 0;
        for (int lane = 0; lane < 4; lane += WIDTH) {
            DoubleVector v = DoubleVector.zero(SPECIES);
            DoubleVector partner = v;
            for (int i = lane; i < whole; i += 8) {
                v = DoubleVector.fromArray(SPECIES, x, xAt + i)
                        .mul(DoubleVector.fromArray(SPECIES, y, yAt + i))
                        .add(v);
                if (WIDTH < 8) {
                    partner = DoubleVector.fromArray(SPECIES, x, xAt + i + 4)
                            .mul(DoubleVector.fromArray(SPECIES, y, yAt + i + 4))
                            .add(partner);
                }
            }
            int last = n - 8 + lane;
            DoubleVector numbers = DoubleVector.fromArray(SPECIES, LANE_NUMBERS, 0);
            v = DoubleVector.fromArray(SPECIES, x, xAt + last)
                    .mul(DoubleVector.fromArray(SPECIES, y, yAt + last))
                    .blend(DoubleVector.zero(SPECIES), numbers.compare(VectorOperators.LT, (double) (whole - last)))
                    .add(v);
            partner = WIDTH == 8
                    ? v
                    : DoubleVector.fromArray(SPECIES, x, xAt + last + 4)
                            .mul(DoubleVector.fromArray(SPECIES, y, yAt + last + 4))
                            .blend(DoubleVector.zero(SPECIES), numbers.compare(VectorOperators.LT, (double)
                                    (whole - last - 4)))
                            .add(partner);
            // A lane is cheap to read only if its number is a constant.
            low += WIDTH == 2 ? v.lane(0) + v.lane(1) : (v.lane(0) + v.lane(1)) + (v.lane(2) + v.lane(3));
            double end = partner.lane(WIDTH - 2) + partner.lane(WIDTH - 1);
            high += WIDTH == 2 ? end : (partner.lane(WIDTH - 4) + partner.lane(WIDTH - 3)) + end;
        }
        return low + high;
    }
}
