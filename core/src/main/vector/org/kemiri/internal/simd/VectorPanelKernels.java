package org.kemiri.internal.simd;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The twin of {@link PanelKernels}, for at least {@link Kernels#LANES} rows. A strip of C stays in registers along the
 * inner index. The last strip overlaps the one before, and a blend keeps the rows that were already done: masked loads
 * and stores are slow on JDK 17.
 */
final class VectorPanelKernels extends PanelKernels {
    private static final VectorSpecies<Double> SPECIES =
            DoubleVector.SPECIES_PREFERRED.length() > 8 ? DoubleVector.SPECIES_512 : DoubleVector.SPECIES_PREFERRED;
    private static final int WIDTH = SPECIES.length();
    private static final double[] LANE_NUMBERS = {0, 1, 2, 3, 4, 5, 6, 7};

    @Override
    public void fourColumns(
            int rows,
            int inner,
            double sign,
            double[] a,
            int aAt,
            int aStep,
            double[] b,
            int bAt,
            int bRowStep,
            int bStep,
            double[] c,
            int cAt,
            int cStep) {
        int next = 0;
        for (; next + 2 * WIDTH <= rows; next += 2 * WIDTH) {
            twoStrips(inner & -2, sign, a, aAt + next, aStep, b, bAt, bRowStep, bStep, c, cAt + next, cStep);
        }
        for (; next < rows; next += WIDTH) {
            int i = Math.min(next, rows - WIDTH);
            strip(next - i, inner & -2, sign, a, aAt + i, aStep, b, bAt, bRowStep, bStep, c, cAt + i, cStep);
        }
        for (int j = 0, k = inner - 1; inner % 2 == 1 && j < 4; j++) {
            addScaled(rows, sign * b[bAt + k * bRowStep + j * bStep], a, aAt + k * aStep, c, cAt + j * cStep);
        }
    }

    /** Each element of B serves twice, and eight sums hide the latency of one. */
    private static void twoStrips(
            int inner,
            double sign,
            double[] a,
            int aAt,
            int aStep,
            double[] b,
            int bAt,
            int bRowStep,
            int bStep,
            double[] c,
            int cAt,
            int cStep) {
        DoubleVector c0 = DoubleVector.fromArray(SPECIES, c, cAt);
        DoubleVector d0 = DoubleVector.fromArray(SPECIES, c, cAt + WIDTH);
        DoubleVector c1 = DoubleVector.fromArray(SPECIES, c, cAt + cStep);
        DoubleVector d1 = DoubleVector.fromArray(SPECIES, c, cAt + cStep + WIDTH);
        DoubleVector c2 = DoubleVector.fromArray(SPECIES, c, cAt + 2 * cStep);
        DoubleVector d2 = DoubleVector.fromArray(SPECIES, c, cAt + 2 * cStep + WIDTH);
        DoubleVector c3 = DoubleVector.fromArray(SPECIES, c, cAt + 3 * cStep);
        DoubleVector d3 = DoubleVector.fromArray(SPECIES, c, cAt + 3 * cStep + WIDTH);
        for (int k = 0, at = bAt; k < inner; k++, at += bRowStep) {
            DoubleVector x = DoubleVector.fromArray(SPECIES, a, aAt + k * aStep).mul(sign);
            DoubleVector y =
                    DoubleVector.fromArray(SPECIES, a, aAt + k * aStep + WIDTH).mul(sign);
            DoubleVector b0 = DoubleVector.broadcast(SPECIES, b[at]);
            c0 = x.fma(b0, c0);
            d0 = y.fma(b0, d0);
            DoubleVector b1 = DoubleVector.broadcast(SPECIES, b[at + bStep]);
            c1 = x.fma(b1, c1);
            d1 = y.fma(b1, d1);
            DoubleVector b2 = DoubleVector.broadcast(SPECIES, b[at + 2 * bStep]);
            c2 = x.fma(b2, c2);
            d2 = y.fma(b2, d2);
            DoubleVector b3 = DoubleVector.broadcast(SPECIES, b[at + 3 * bStep]);
            c3 = x.fma(b3, c3);
            d3 = y.fma(b3, d3);
        }
        c0.intoArray(c, cAt);
        d0.intoArray(c, cAt + WIDTH);
        c1.intoArray(c, cAt + cStep);
        d1.intoArray(c, cAt + cStep + WIDTH);
        c2.intoArray(c, cAt + 2 * cStep);
        d2.intoArray(c, cAt + 2 * cStep + WIDTH);
        c3.intoArray(c, cAt + 3 * cStep);
        d3.intoArray(c, cAt + 3 * cStep + WIDTH);
    }

    private static void strip(
            int done,
            int inner,
            double sign,
            double[] a,
            int aAt,
            int aStep,
            double[] b,
            int bAt,
            int bRowStep,
            int bStep,
            double[] c,
            int cAt,
            int cStep) {
        DoubleVector c0 = DoubleVector.fromArray(SPECIES, c, cAt);
        DoubleVector c1 = DoubleVector.fromArray(SPECIES, c, cAt + cStep);
        DoubleVector c2 = DoubleVector.fromArray(SPECIES, c, cAt + 2 * cStep);
        DoubleVector c3 = DoubleVector.fromArray(SPECIES, c, cAt + 3 * cStep);
        for (int k = 0, at = bAt; k < inner; k++, at += bRowStep) {
            DoubleVector x = DoubleVector.fromArray(SPECIES, a, aAt + k * aStep).mul(sign);
            c0 = x.fma(DoubleVector.broadcast(SPECIES, b[at]), c0);
            c1 = x.fma(DoubleVector.broadcast(SPECIES, b[at + bStep]), c1);
            c2 = x.fma(DoubleVector.broadcast(SPECIES, b[at + 2 * bStep]), c2);
            c3 = x.fma(DoubleVector.broadcast(SPECIES, b[at + 3 * bStep]), c3);
        }
        VectorMask<Double> old =
                DoubleVector.fromArray(SPECIES, LANE_NUMBERS, 0).compare(VectorOperators.LT, (double) done);
        c0.blend(DoubleVector.fromArray(SPECIES, c, cAt), old).intoArray(c, cAt);
        c1.blend(DoubleVector.fromArray(SPECIES, c, cAt + cStep), old).intoArray(c, cAt + cStep);
        c2.blend(DoubleVector.fromArray(SPECIES, c, cAt + 2 * cStep), old).intoArray(c, cAt + 2 * cStep);
        c3.blend(DoubleVector.fromArray(SPECIES, c, cAt + 3 * cStep), old).intoArray(c, cAt + 3 * cStep);
    }

    @Override
    public void oneColumn(
            int rows,
            int inner,
            double sign,
            double[] a,
            int aAt,
            int aStep,
            double[] b,
            int bAt,
            int bRowStep,
            double[] c,
            int cAt) {
        int whole = SPECIES.loopBound(rows);
        int k = 0;
        for (; k + 4 <= inner; k += 4) {
            int at = bAt + k * bRowStep;
            double b0 = sign * b[at], b1 = sign * b[at + bRowStep];
            double b2 = sign * b[at + 2 * bRowStep], b3 = sign * b[at + 3 * bRowStep];
            int a0 = aAt + k * aStep, a1 = a0 + aStep, a2 = a1 + aStep, a3 = a2 + aStep;
            for (int i = 0; i < whole; i += WIDTH) {
                DoubleVector first = DoubleVector.fromArray(SPECIES, a, a0 + i)
                        .mul(b0)
                        .add(DoubleVector.fromArray(SPECIES, a, a1 + i).mul(b1));
                DoubleVector second = DoubleVector.fromArray(SPECIES, a, a2 + i)
                        .mul(b2)
                        .add(DoubleVector.fromArray(SPECIES, a, a3 + i).mul(b3));
                DoubleVector.fromArray(SPECIES, c, cAt + i)
                        .add(first.add(second))
                        .intoArray(c, cAt + i);
            }
            for (int i = whole; i < rows; i++) {
                c[cAt + i] += (a[a0 + i] * b0 + a[a1 + i] * b1) + (a[a2 + i] * b2 + a[a3 + i] * b3);
            }
        }
        for (; k < inner; k++) {
            addScaled(rows, sign * b[bAt + k * bRowStep], a, aAt + k * aStep, c, cAt);
        }
    }

    @Override
    public void combine(
            double[] a, int aAt, int[] numbers, int from, int to, double[] b, double base, double[] c, int cAt) {
        for (int lane = 0; lane < 8; lane += WIDTH) {
            DoubleVector s0 = DoubleVector.broadcast(SPECIES, base);
            DoubleVector s1 = s0, s2 = s0, s3 = s0, s4 = s0, s5 = s0, s6 = s0, s7 = s0;
            for (int k = from, at = aAt + lane; k < to; k++, at += STRIP) {
                DoubleVector factor = DoubleVector.broadcast(SPECIES, b[numbers[k]]);
                s0 = DoubleVector.fromArray(SPECIES, a, at).fma(factor, s0);
                s1 = DoubleVector.fromArray(SPECIES, a, at + 8).fma(factor, s1);
                s2 = DoubleVector.fromArray(SPECIES, a, at + 16).fma(factor, s2);
                s3 = DoubleVector.fromArray(SPECIES, a, at + 24).fma(factor, s3);
                s4 = DoubleVector.fromArray(SPECIES, a, at + 32).fma(factor, s4);
                s5 = DoubleVector.fromArray(SPECIES, a, at + 40).fma(factor, s5);
                s6 = DoubleVector.fromArray(SPECIES, a, at + 48).fma(factor, s6);
                s7 = DoubleVector.fromArray(SPECIES, a, at + 56).fma(factor, s7);
            }
            s0.intoArray(c, cAt + lane);
            s1.intoArray(c, cAt + lane + 8);
            s2.intoArray(c, cAt + lane + 16);
            s3.intoArray(c, cAt + lane + 24);
            s4.intoArray(c, cAt + lane + 32);
            s5.intoArray(c, cAt + lane + 40);
            s6.intoArray(c, cAt + lane + 48);
            s7.intoArray(c, cAt + lane + 56);
        }
    }

    @Override
    public void project(double[] a, int aAt, int[] numbers, int from, int to, double[] c, int cAt, double[] lanes) {
        for (int lane = 0; lane < 8; lane += WIDTH) {
            DoubleVector c0 = DoubleVector.fromArray(SPECIES, c, cAt + lane);
            DoubleVector c1 = DoubleVector.fromArray(SPECIES, c, cAt + lane + 8);
            DoubleVector c2 = DoubleVector.fromArray(SPECIES, c, cAt + lane + 16);
            DoubleVector c3 = DoubleVector.fromArray(SPECIES, c, cAt + lane + 24);
            DoubleVector c4 = DoubleVector.fromArray(SPECIES, c, cAt + lane + 32);
            DoubleVector c5 = DoubleVector.fromArray(SPECIES, c, cAt + lane + 40);
            DoubleVector c6 = DoubleVector.fromArray(SPECIES, c, cAt + lane + 48);
            DoubleVector c7 = DoubleVector.fromArray(SPECIES, c, cAt + lane + 56);
            for (int k = from, at = aAt + lane; k < to; k++, at += STRIP) {
                int sums = 8 * numbers[k] + lane;
                DoubleVector sum = DoubleVector.fromArray(SPECIES, lanes, sums);
                sum = DoubleVector.fromArray(SPECIES, a, at).fma(c0, sum);
                sum = DoubleVector.fromArray(SPECIES, a, at + 8).fma(c1, sum);
                sum = DoubleVector.fromArray(SPECIES, a, at + 16).fma(c2, sum);
                sum = DoubleVector.fromArray(SPECIES, a, at + 24).fma(c3, sum);
                sum = DoubleVector.fromArray(SPECIES, a, at + 32).fma(c4, sum);
                sum = DoubleVector.fromArray(SPECIES, a, at + 40).fma(c5, sum);
                sum = DoubleVector.fromArray(SPECIES, a, at + 48).fma(c6, sum);
                sum = DoubleVector.fromArray(SPECIES, a, at + 56).fma(c7, sum);
                sum.intoArray(lanes, sums);
            }
        }
    }

    @Override
    public void fourDots(int rows, double[] a, int aAt, int aStep, double[] y, int yAt, double[] lanes) {
        int a1 = aAt + aStep, a2 = a1 + aStep, a3 = a2 + aStep;
        for (int lane = 0; lane < 8; lane += WIDTH) {
            DoubleVector s0 = DoubleVector.zero(SPECIES);
            DoubleVector s1 = s0, s2 = s0, s3 = s0;
            for (int i = lane; i < rows; i += 8) {
                DoubleVector factor = DoubleVector.fromArray(SPECIES, y, yAt + i);
                s0 = DoubleVector.fromArray(SPECIES, a, aAt + i).fma(factor, s0);
                s1 = DoubleVector.fromArray(SPECIES, a, a1 + i).fma(factor, s1);
                s2 = DoubleVector.fromArray(SPECIES, a, a2 + i).fma(factor, s2);
                s3 = DoubleVector.fromArray(SPECIES, a, a3 + i).fma(factor, s3);
            }
            s0.intoArray(lanes, lane);
            s1.intoArray(lanes, lane + 8);
            s2.intoArray(lanes, lane + 16);
            s3.intoArray(lanes, lane + 24);
        }
    }

    @Override
    public void addScaled(int length, double factor, double[] x, int xAt, double[] y, int yAt) {
        // The last strip is computed before the others, so where they overlap both write the same values.
        int last = length - WIDTH;
        DoubleVector end = DoubleVector.fromArray(SPECIES, x, xAt + last)
                .mul(factor)
                .add(DoubleVector.fromArray(SPECIES, y, yAt + last));
        for (int i = 0; i < last; i += WIDTH) {
            DoubleVector.fromArray(SPECIES, x, xAt + i)
                    .mul(factor)
                    .add(DoubleVector.fromArray(SPECIES, y, yAt + i))
                    .intoArray(y, yAt + i);
        }
        end.intoArray(y, yAt + last);
    }
}
