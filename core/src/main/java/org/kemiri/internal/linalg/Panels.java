package org.kemiri.internal.linalg;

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

    /** {@code y += factor x}. */
    void addScaled(int length, double factor, double[] x, int xAt, double[] y, int yAt) {
        PanelKernels.forRows(length, this == VECTOR).addScaled(length, factor, x, xAt, y, yAt);
    }

    static void scale(int length, double factor, double[] x, int xAt) {
        for (int i = 0; i < length; i++) {
            x[xAt + i] *= factor;
        }
    }

    double dot(int length, double[] x, int xAt, double[] y, int yAt) {
        return Kernels.dotAt(x, xAt, y, yAt, length, this == VECTOR);
    }
}
