package org.kemiri.internal.simd;

/**
 * {@code C += sign A B} for a few columns of C, on parts of column-major arrays. A is {@code rows x inner}. Each matrix is
 * an array, the position of its first element and the step to its next column; B also has a step to its next row, so
 * that it may be a transpose. The Vector API twin rounds in the same order, so the two agree bit for bit.
 */
public class PanelKernels {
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

    /** {@code y += factor x}. */
    public void addScaled(int length, double factor, double[] x, int xAt, double[] y, int yAt) {
        for (int i = 0; i < length; i++) {
            y[yAt + i] += factor * x[xAt + i];
        }
    }
}
