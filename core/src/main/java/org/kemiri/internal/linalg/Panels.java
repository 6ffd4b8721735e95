package org.kemiri.internal.linalg;

import java.util.Arrays;
import org.kemiri.internal.simd.BlockReductions;
import org.kemiri.internal.simd.KernelChoice;
import org.kemiri.internal.simd.Kernels;
import org.kemiri.internal.simd.PanelKernels;

/**
 * The inner loops of products and of the Cholesky factorisation, on parts of column-major arrays.
 * {@code LinearAlgebraBenchmark} holds them against EJML's.
 */
enum Panels {
    PLAIN,
    VECTOR;

    /** How many columns of the result {@link #multiplyAdd} makes in one pass. */
    static final int WIDTH = 4;

    /** The calling thread's choice. Asking costs as much as a short column, so a routine asks once. */
    static Panels current() {
        return KernelChoice.usesVectorAlgebra() ? VECTOR : PLAIN;
    }

    /** {@code C += sign A B}, with the arguments of {@link PanelKernels}. */
    void multiplyAdd(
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
        PanelKernels kernels = PanelKernels.forRows(rows, this == VECTOR);
        int j = 0;
        for (; j + WIDTH <= columns; j += WIDTH) {
            kernels.fourColumns(
                    rows, inner, sign, a, aAt, aStep, b, bAt + j * bStep, bRowStep, bStep, c, cAt + j * cStep, cStep);
        }
        for (; j < columns; j++) {
            kernels.oneColumn(rows, inner, sign, a, aAt, aStep, b, bAt + j * bStep, bRowStep, c, cAt + j * cStep);
        }
    }

    /** {@code C = A B} or {@code C += A B}, for whole square matrices. In the smallest, loops would cost most of the time. */
    void squareProduct(int n, double[] a, double[] b, double[] c, boolean adds) {
        switch (n) {
            case 2 -> product2(a, b, c, adds);
            case 3 -> product3(a, b, c, adds);
            case 4 -> product4(a, b, c, adds);
            default -> {
                Arrays.fill(c, 0, adds ? 0 : n * n, 0);
                multiplyAdd(n, n, n, 1, a, 0, n, b, 0, 1, n, c, 0, n);
            }
        }
    }

    private static void product2(double[] a, double[] b, double[] c, boolean adds) {
        double a00 = a[0], a10 = a[1];
        double a01 = a[2], a11 = a[3];
        for (int at = 0; at < 4; at += 2) {
            double b0 = b[at], b1 = b[at + 1];
            c[at] = a00 * b0 + a01 * b1 + (adds ? c[at] : 0);
            c[at + 1] = a10 * b0 + a11 * b1 + (adds ? c[at + 1] : 0);
        }
    }

    private static void product3(double[] a, double[] b, double[] c, boolean adds) {
        double a00 = a[0], a10 = a[1], a20 = a[2];
        double a01 = a[3], a11 = a[4], a21 = a[5];
        double a02 = a[6], a12 = a[7], a22 = a[8];
        for (int at = 0; at < 9; at += 3) {
            double b0 = b[at], b1 = b[at + 1], b2 = b[at + 2];
            c[at] = a00 * b0 + a01 * b1 + a02 * b2 + (adds ? c[at] : 0);
            c[at + 1] = a10 * b0 + a11 * b1 + a12 * b2 + (adds ? c[at + 1] : 0);
            c[at + 2] = a20 * b0 + a21 * b1 + a22 * b2 + (adds ? c[at + 2] : 0);
        }
    }

    private static void product4(double[] a, double[] b, double[] c, boolean adds) {
        double a00 = a[0], a10 = a[1], a20 = a[2], a30 = a[3];
        double a01 = a[4], a11 = a[5], a21 = a[6], a31 = a[7];
        double a02 = a[8], a12 = a[9], a22 = a[10], a32 = a[11];
        double a03 = a[12], a13 = a[13], a23 = a[14], a33 = a[15];
        for (int at = 0; at < 16; at += 4) {
            double b0 = b[at], b1 = b[at + 1], b2 = b[at + 2], b3 = b[at + 3];
            c[at] = a00 * b0 + a01 * b1 + a02 * b2 + a03 * b3 + (adds ? c[at] : 0);
            c[at + 1] = a10 * b0 + a11 * b1 + a12 * b2 + a13 * b3 + (adds ? c[at + 1] : 0);
            c[at + 2] = a20 * b0 + a21 * b1 + a22 * b2 + a23 * b3 + (adds ? c[at + 2] : 0);
            c[at + 3] = a30 * b0 + a31 * b1 + a32 * b2 + a33 * b3 + (adds ? c[at + 3] : 0);
        }
    }

    /** {@code y += factor x}. */
    void addScaled(int length, double factor, double[] x, int xAt, double[] y, int yAt) {
        PanelKernels.forRows(length, this == VECTOR).addScaled(length, factor, x, xAt, y, yAt);
    }

    static void transpose(int rows, int columns, double[] from, double[] to) {
        for (int j = 0; j < columns; j++) {
            for (int i = 0; i < rows; i++) {
                to[j + i * columns] = from[i + j * rows];
            }
        }
    }

    static void scale(int length, double factor, double[] x, int xAt) {
        for (int i = 0; i < length; i++) {
            x[xAt + i] *= factor;
        }
    }

    /**
     * The products of y with four columns that follow one another, which share its loads.
     *
     * @param work 32 long. The results come first
     */
    void fourDots(int rows, double[] a, int aAt, double[] y, int yAt, double[] work) {
        int whole = rows & -8;
        PanelKernels.forRows(rows, this == VECTOR).fourDots(whole, a, aAt, rows, y, yAt, work);
        for (int k = 0; k < WIDTH; k++) {
            double sum = BlockReductions.total(work, 8 * k);
            for (int i = whole; i < rows; i++) {
                sum += a[aAt + k * rows + i] * y[yAt + i];
            }
            work[k] = sum;
        }
    }

    double dot(int length, double[] x, int xAt, double[] y, int yAt) {
        return Kernels.dotAt(x, xAt, y, yAt, length, this == VECTOR);
    }
}
