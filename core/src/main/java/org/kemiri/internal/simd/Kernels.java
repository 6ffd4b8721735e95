package org.kemiri.internal.simd;

import java.util.Arrays;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Scalars;
import org.kemiri.internal.ir.StaticMethod;

/** What blocked loops call. A mask holds 0 or 1, and a {@code width} of 0 chooses the plain {@link Twins}. */
public final class Kernels {
    /** Elements in a block. A dozen such buffers fit a first-level cache of 32 KB. */
    public static final int BLOCK = 256;

    /** Block buffers are padded to a multiple of this, the widest vector. */
    static final int LANES = 8;

    private Kernels() {}

    static StaticMethod named(String name) {
        return StaticMethod.of(Kernels.class, name);
    }

    /** Points {@code view} at a block of a column that never changes. Compilers vectorise no loop with an offset. */
    public static void view(Buffer view, Buffer column, int block) {
        view.viewBlock(column, block, BLOCK, LANES);
    }

    public static void allocate(Buffer buffer, int length, int from, double fill) {
        buffer.allocate(length, from, fill);
    }

    public static void copy(double[] to, double[] from, int toStart, int fromStart, int n) {
        System.arraycopy(from, fromStart, to, toStart, n);
    }

    public static void copySlice(double[] to, double[] from, int toStart, int fromStart, int n) {
        if (n > 0) {
            System.arraycopy(from, fromStart, to, toStart, n);
        }
    }

    public static double dotOfSlices(double[] x, double[] y, int xAt, int yAt, int n, int width) {
        return n < LANES
                ? shortDot(x, xAt, y, yAt, n)
                : KernelChoice.twins(width).dot(x, xAt, y, yAt, n);
    }

    private static double shortDot(double[] x, int xAt, double[] y, int yAt, int n) {
        double sum = 0;
        for (int i = 0; i < n; i++) {
            sum += x[xAt + i] * y[yAt + i];
        }
        return sum;
    }

    public static void addScaledSlice(double[] y, double[] x, int yAt, int xAt, int n, double factor, int width) {
        PanelKernels.forRows(n, width > 0).addScaled(n, factor, x, xAt, y, yAt);
    }

    public static void copyInts(int[] to, int[] from, int toStart, int fromStart, int n) {
        System.arraycopy(from, fromStart, to, toStart, n);
    }

    public static void fill(double[] to, double value, int n) {
        Arrays.fill(to, 0, n, value);
    }

    public static void exp(double[] out, double[] x, int width, int n) {
        Transcendentals.exp(KernelChoice.twins(width), out, x, Double.POSITIVE_INFINITY, n);
    }

    public static void odds(double[] out, double[] x, int width, int n) {
        Transcendentals.exp(KernelChoice.twins(width), out, x, Scalars.LARGEST_LOG_ODDS, n);
    }

    public static void log(double[] out, double[] scratch, double[] x, double shift, int width, int n) {
        Transcendentals.log(KernelChoice.twins(width), out, scratch, x, shift, n);
    }

    public static void addInto(double[] to, double[] x, int start, int width, int n) {
        KernelChoice.twins(width).addInto(to, x, start, n);
    }

    /** Rows often come sorted by group, and each addition to one element must wait for the one before. */
    public static void scatter(double[] to, int[] at, double[] x, int n) {
        int i = 0;
        for (; i < n - 7; i += 8) {
            int k = at[i];
            if (k == at[i + 7]
                    && ((k ^ at[i + 1])
                                    | (k ^ at[i + 2])
                                    | (k ^ at[i + 3])
                                    | (k ^ at[i + 4])
                                    | (k ^ at[i + 5])
                                    | (k ^ at[i + 6]))
                            == 0) {
                to[k] += BlockReductions.total(x, i);
            } else {
                to[k] += x[i];
                to[at[i + 4]] += x[i + 4];
                to[at[i + 1]] += x[i + 1];
                to[at[i + 5]] += x[i + 5];
                to[at[i + 2]] += x[i + 2];
                to[at[i + 6]] += x[i + 6];
                to[at[i + 3]] += x[i + 3];
                to[at[i + 7]] += x[i + 7];
            }
        }
        for (; i < n; i++) {
            to[at[i]] += x[i];
        }
    }

    /** The logistic function of x, from {@code small = exp(-|x|)}. */
    public static void logistic(double[] out, double[] x, double[] small, int n) {
        // The first loop gives 0 or 1 without a branch; where x is so near 0 that it does not, small is 1.
        for (int i = 0; i < n; i++) {
            out[i] = Math.max(small[i], Math.min(x[i] * 0x1p900, 1));
        }
        for (int i = 0; i < n; i++) {
            out[i] /= small[i] + 1;
        }
    }

    public static void less(double[] out, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = a[i] < b[i] ? 1 : 0;
        }
    }

    public static void lessOrEqual(double[] out, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = a[i] <= b[i] ? 1 : 0;
        }
    }

    public static void equal(double[] out, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = a[i] == b[i] ? 1 : 0;
        }
    }

    public static void select(double[] out, double[] mask, double[] ifTrue, double[] ifFalse, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = mask[i] == 0 ? ifFalse[i] : ifTrue[i];
        }
    }

    public static void scale(double[] out, double[] factor, double[] x, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = factor[i] == 0 ? 0 : factor[i] * x[i];
        }
    }

    public static double dot(double[] x, double[] y, int n) {
        return dotAt(x, 0, y, 0, n, KernelChoice.usesVectorAlgebra());
    }

    /** By a square, column-major matrix. */
    public static void multiply(double[] product, double[] matrix, double[] x, int n) {
        fill(product, 0, n);
        PanelKernels.forRows(n, KernelChoice.usesVectorAlgebra()).oneColumn(n, n, 1, matrix, 0, n, x, 0, 1, product, 0);
    }

    public static double dotAt(double[] x, int xAt, double[] y, int yAt, int n, boolean vectorApi) {
        return dotOfSlices(x, y, xAt, yAt, n, vectorApi ? LANES : 0);
    }
}
