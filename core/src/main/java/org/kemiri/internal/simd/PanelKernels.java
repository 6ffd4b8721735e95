package org.kemiri.internal.simd;

/**
 * {@code C += sign A B} for a few columns of C, on parts of column-major arrays. A is {@code rows x inner}. Each matrix is
 * an array, the position of its first element and the step to its next column; B also has a step to its next row, so
 * that it may be a transpose. The Vector API twin rounds in the same order, so the two agree bit for bit.
 */
public class PanelKernels {
    /** The rows that {@link #combine} and {@link #project} take. */
    public static final int STRIP = 64;

    static final PanelKernels PLAIN = new PanelKernels();

    PanelKernels() {}

    public static PanelKernels forRows(int rows, boolean vectorApi) {
        return vectorApi && rows >= Kernels.LANES ? KernelChoice.panels() : PLAIN;
    }

    /** Takes the inner index two at a time. */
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
        int k = 0;
        for (; k + 2 <= inner; k += 2) {
            int at = bAt + k * bRowStep;
            int next = at + bRowStep;
            double b00 = sign * b[at], b01 = sign * b[at + bStep];
            double b02 = sign * b[at + 2 * bStep], b03 = sign * b[at + 3 * bStep];
            double b10 = sign * b[next], b11 = sign * b[next + bStep];
            double b12 = sign * b[next + 2 * bStep], b13 = sign * b[next + 3 * bStep];
            int a0 = aAt + k * aStep, a1 = a0 + aStep;
            int c1 = cAt + cStep, c2 = c1 + cStep, c3 = c2 + cStep;
            for (int i = 0; i < rows; i++) {
                double x = a[a0 + i], y = a[a1 + i];
                c[cAt + i] = MultiplyAdd.of(y, b10, MultiplyAdd.of(x, b00, c[cAt + i]));
                c[c1 + i] = MultiplyAdd.of(y, b11, MultiplyAdd.of(x, b01, c[c1 + i]));
                c[c2 + i] = MultiplyAdd.of(y, b12, MultiplyAdd.of(x, b02, c[c2 + i]));
                c[c3 + i] = MultiplyAdd.of(y, b13, MultiplyAdd.of(x, b03, c[c3 + i]));
            }
        }
        for (int j = 0; k < inner && j < 4; j++) {
            addScaled(rows, sign * b[bAt + k * bRowStep + j * bStep], a, aAt + k * aStep, c, cAt + j * cStep);
        }
    }

    /** Takes the inner index four at a time. */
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
        int k = 0;
        for (; k + 4 <= inner; k += 4) {
            int at = bAt + k * bRowStep;
            double b0 = sign * b[at], b1 = sign * b[at + bRowStep];
            double b2 = sign * b[at + 2 * bRowStep], b3 = sign * b[at + 3 * bRowStep];
            int a0 = aAt + k * aStep, a1 = a0 + aStep, a2 = a1 + aStep, a3 = a2 + aStep;
            for (int i = 0; i < rows; i++) {
                c[cAt + i] += (a[a0 + i] * b0 + a[a1 + i] * b1) + (a[a2 + i] * b2 + a[a3 + i] * b3);
            }
        }
        for (; k < inner; k++) {
            addScaled(rows, sign * b[bAt + k * bRowStep], a, aAt + k * aStep, c, cAt);
        }
    }

    /** Writes a strip of {@code base + A b}. A's columns follow one another, and {@code numbers} gives their places in b. */
    public void combine(
            double[] a, int aAt, int[] numbers, int from, int to, double[] b, double base, double[] c, int cAt) {
        for (int i = 0; i < STRIP; i += 8) {
            double s0 = base, s1 = base, s2 = base, s3 = base, s4 = base, s5 = base, s6 = base, s7 = base;
            for (int k = from, at = aAt + i; k < to; k++, at += STRIP) {
                double factor = b[numbers[k]];
                s0 = MultiplyAdd.of(a[at], factor, s0);
                s1 = MultiplyAdd.of(a[at + 1], factor, s1);
                s2 = MultiplyAdd.of(a[at + 2], factor, s2);
                s3 = MultiplyAdd.of(a[at + 3], factor, s3);
                s4 = MultiplyAdd.of(a[at + 4], factor, s4);
                s5 = MultiplyAdd.of(a[at + 5], factor, s5);
                s6 = MultiplyAdd.of(a[at + 6], factor, s6);
                s7 = MultiplyAdd.of(a[at + 7], factor, s7);
            }
            c[cAt + i] = s0;
            c[cAt + i + 1] = s1;
            c[cAt + i + 2] = s2;
            c[cAt + i + 3] = s3;
            c[cAt + i + 4] = s4;
            c[cAt + i + 5] = s5;
            c[cAt + i + 6] = s6;
            c[cAt + i + 7] = s7;
        }
    }

    /** Adds a strip's part of {@code A' c} to eight lanes for each column, with A as in {@link #combine}. */
    public void project(double[] a, int aAt, int[] numbers, int from, int to, double[] c, int cAt, double[] lanes) {
        for (int lane = 0; lane < 8; lane++) {
            int i = cAt + lane;
            double c0 = c[i], c1 = c[i + 8], c2 = c[i + 16], c3 = c[i + 24];
            double c4 = c[i + 32], c5 = c[i + 40], c6 = c[i + 48], c7 = c[i + 56];
            for (int k = from, at = aAt + lane; k < to; k++, at += STRIP) {
                double sum = lanes[8 * numbers[k] + lane];
                sum = MultiplyAdd.of(a[at + 8], c1, MultiplyAdd.of(a[at], c0, sum));
                sum = MultiplyAdd.of(a[at + 24], c3, MultiplyAdd.of(a[at + 16], c2, sum));
                sum = MultiplyAdd.of(a[at + 40], c5, MultiplyAdd.of(a[at + 32], c4, sum));
                sum = MultiplyAdd.of(a[at + 56], c7, MultiplyAdd.of(a[at + 48], c6, sum));
                lanes[8 * numbers[k] + lane] = sum;
            }
        }
    }

    /** Fills eight lanes for each of four columns of A with its product with y. The rows are a multiple of 8. */
    public void fourDots(int rows, double[] a, int aAt, int aStep, double[] y, int yAt, double[] lanes) {
        int a1 = aAt + aStep, a2 = a1 + aStep, a3 = a2 + aStep;
        for (int lane = 0; lane < 8; lane++) {
            double s0 = 0, s1 = 0, s2 = 0, s3 = 0;
            for (int i = lane; i < rows; i += 8) {
                double factor = y[yAt + i];
                s0 = MultiplyAdd.of(a[aAt + i], factor, s0);
                s1 = MultiplyAdd.of(a[a1 + i], factor, s1);
                s2 = MultiplyAdd.of(a[a2 + i], factor, s2);
                s3 = MultiplyAdd.of(a[a3 + i], factor, s3);
            }
            lanes[lane] = s0;
            lanes[lane + 8] = s1;
            lanes[lane + 16] = s2;
            lanes[lane + 24] = s3;
        }
    }

    /** {@code y += factor x}. */
    public void addScaled(int length, double factor, double[] x, int xAt, double[] y, int yAt) {
        for (int i = 0; i < length; i++) {
            y[yAt + i] += factor * x[xAt + i];
        }
    }
}
