package org.kemiri.internal.simd;

import java.util.Arrays;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.StaticMethod;

/** What blocked loops call. */
public final class Kernels {
    /** Elements in a block. A dozen such buffers fit the first-level cache. */
    static final int BLOCK = 512;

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

    public static void copy(double[] to, double[] from, int toStart, int fromStart, int n) {
        System.arraycopy(from, fromStart, to, toStart, n);
    }

    public static void copyInts(int[] to, int[] from, int toStart, int fromStart, int n) {
        System.arraycopy(from, fromStart, to, toStart, n);
    }

    public static void fill(double[] to, double value, int n) {
        Arrays.fill(to, 0, n, value);
    }

    public static void exp(double[] out, double[] x, int n) {
        Transcendentals.exp(KernelChoice.twins, out, x, n);
    }

    public static void log(double[] out, double[] scratch, double[] x, double shift, int n) {
        Transcendentals.log(KernelChoice.twins, out, scratch, x, shift, n);
    }

    public static int within(double[] x, double low, double high, int n) {
        // A finite sum has only finite terms, and costs less than comparing them.
        boolean unbounded = low <= -Double.MAX_VALUE && high >= Double.MAX_VALUE;
        return unbounded && Double.isFinite(KernelChoice.twins.sum(x, n))
                ? 1
                : KernelChoice.twins.within(x, low, high, n);
    }

    public static void logistic(double[] out, double[] x, double[] small, int n) {
        KernelChoice.twins.logistic(out, x, small, n);
    }

    public static void less(double[] out, double[] a, double[] b, int n) {
        KernelChoice.twins.less(out, a, b, n);
    }

    public static void lessOrEqual(double[] out, double[] a, double[] b, int n) {
        KernelChoice.twins.lessOrEqual(out, a, b, n);
    }

    public static void equal(double[] out, double[] a, double[] b, int n) {
        KernelChoice.twins.equal(out, a, b, n);
    }

    public static void select(double[] out, double[] mask, double[] ifTrue, double[] ifFalse, int n) {
        KernelChoice.twins.select(out, mask, ifTrue, ifFalse, n);
    }

    public static void scale(double[] out, double[] factor, double[] x, int n) {
        KernelChoice.twins.scale(out, factor, x, n);
    }

    public static void addInto(double[] to, double[] x, int start, int n) {
        KernelChoice.twins.addInto(to, x, start, n);
    }

    public static double sum(double[] x, int n) {
        return KernelChoice.twins.sum(x, n);
    }

    public static double sumPositive(double[] x, int n) {
        return KernelChoice.twins.sumPositive(x, n);
    }

    public static void threeDots(double[] out, double[] x, double[] a, double[] b, double[] c, int n) {
        KernelChoice.twins.threeDots(out, x, a, b, c, n);
    }

    public static double dot(double[] x, double[] y, int n) {
        return KernelChoice.twins.dot(x, 0, y, 0, n);
    }

    public static double dotAt(double[] x, int xAt, double[] y, int yAt, int n) {
        return KernelChoice.twins.dot(x, xAt, y, yAt, n);
    }

    public static double sumLog1p(double[] x, int n) {
        return KernelChoice.twins.sumLog1p(x, n);
    }
}
