package org.kemiri.internal.linalg;

/**
 * The inner loops of products and of the Cholesky factorisation, on parts of column-major arrays. EJML multiplies only
 * whole row-major matrices, which would mean copying each operand and each panel.
 */
final class Panels {
    /** How many columns of the result {@link #multiplyAdd} makes in one pass. */
    static final int WIDTH = 4;

    private Panels() {}

    /**
     * {@code C += sign A B}, where A is {@code rows x inner}. Each matrix is an array, the position of its first element
     * and the step to its next column; B also has a step to its next row, so that it may be a transpose.
     */
    static void multiplyAdd(
            int rows,
            int inner,
            int columns,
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
        int j = 0;
        for (; j + WIDTH <= columns; j += WIDTH) {
            fourColumns(
                    rows, inner, sign, a, aAt, aStep, b, bAt + j * bStep, bRowStep, bStep, c, cAt + j * cStep, cStep);
        }
        for (; j < columns; j++) {
            oneColumn(rows, inner, sign, a, aAt, aStep, b, bAt + j * bStep, bRowStep, c, cAt + j * cStep);
        }
    }

    private static void fourColumns(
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
                c[cAt + i] += x * b00 + y * b10;
                c[c1 + i] += x * b01 + y * b11;
                c[c2 + i] += x * b02 + y * b12;
                c[c3 + i] += x * b03 + y * b13;
            }
        }
        for (int j = 0; k < inner && j < WIDTH; j++) {
            addScaled(rows, sign * b[bAt + k * bRowStep + j * bStep], a, aAt + k * aStep, c, cAt + j * cStep);
        }
    }

    private static void oneColumn(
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
    static void addScaled(int length, double factor, double[] x, int xAt, double[] y, int yAt) {
        for (int i = 0; i < length; i++) {
            y[yAt + i] += factor * x[xAt + i];
        }
    }

    static void scale(int length, double factor, double[] x, int xAt) {
        for (int i = 0; i < length; i++) {
            x[xAt + i] *= factor;
        }
    }

    /** Keeps four sums, so that no addition waits for the one before. */
    static double dot(int length, double[] x, int xAt, double[] y, int yAt) {
        double s0 = 0, s1 = 0, s2 = 0, s3 = 0;
        int i = 0;
        for (; i + 4 <= length; i += 4) {
            s0 += x[xAt + i] * y[yAt + i];
            s1 += x[xAt + i + 1] * y[yAt + i + 1];
            s2 += x[xAt + i + 2] * y[yAt + i + 2];
            s3 += x[xAt + i + 3] * y[yAt + i + 3];
        }
        for (; i < length; i++) {
            s0 += x[xAt + i] * y[yAt + i];
        }
        return (s0 + s1) + (s2 + s3);
    }
}
