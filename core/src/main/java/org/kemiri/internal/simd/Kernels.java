package org.kemiri.internal.simd;

import java.util.Arrays;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.StaticMethod;

/** What blocked loops call. The choice between the two forms of {@link Twins} is made here, once. */
public final class Kernels {
    /** Elements in a block. A dozen such buffers fit the first-level cache. */
    static final int BLOCK = 512;

    /** Block buffers are padded to a multiple of this, the widest vector. */
    static final int LANES = 8;

    private static final Twins TWINS = choose();

    private Kernels() {}

    /** Without an optimising JIT compiler and wide registers, the Vector API is far slower than plain loops. */
    private static Twins choose() {
        String mode = System.getProperty("java.vm.info", "");
        if (mode.contains("emulated-client") || mode.contains("interpreted")) {
            return new PlainKernels();
        }
        try {
            Class<?> twins = Class.forName("org.kemiri.internal.simd.VectorKernels");
            return (Boolean) twins.getDeclaredMethod("isFast").invoke(null)
                    ? (Twins) twins.getDeclaredConstructor().newInstance()
                    : new PlainKernels();
        } catch (ReflectiveOperationException | LinkageError e) {
            // The incubator module is absent, or its API has changed.
            return new PlainKernels();
        }
    }

    static boolean usesVectorApi() {
        return !(TWINS instanceof PlainKernels);
    }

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
        Transcendentals.exp(TWINS, out, x, n);
    }

    public static void log(double[] out, double[] scratch, double[] x, double shift, int n) {
        Transcendentals.log(TWINS, out, scratch, x, shift, n);
    }

    public static int within(double[] x, double low, double high, int n) {
        // A finite sum has only finite terms, and costs less than comparing them.
        boolean unbounded = low <= -Double.MAX_VALUE && high >= Double.MAX_VALUE;
        return unbounded && Double.isFinite(TWINS.sum(x, n)) ? 1 : TWINS.within(x, low, high, n);
    }

    public static void logistic(double[] out, double[] x, double[] small, int n) {
        TWINS.logistic(out, x, small, n);
    }

    public static void less(double[] out, double[] a, double[] b, int n) {
        TWINS.less(out, a, b, n);
    }

    public static void lessOrEqual(double[] out, double[] a, double[] b, int n) {
        TWINS.lessOrEqual(out, a, b, n);
    }

    public static void equal(double[] out, double[] a, double[] b, int n) {
        TWINS.equal(out, a, b, n);
    }

    public static void select(double[] out, double[] mask, double[] ifTrue, double[] ifFalse, int n) {
        TWINS.select(out, mask, ifTrue, ifFalse, n);
    }

    public static void scale(double[] out, double[] factor, double[] x, int n) {
        TWINS.scale(out, factor, x, n);
    }

    public static void addInto(double[] to, double[] x, int start, int n) {
        TWINS.addInto(to, x, start, n);
    }

    public static double sum(double[] x, int n) {
        return TWINS.sum(x, n);
    }

    public static double dot(double[] x, double[] y, int n) {
        return TWINS.dot(x, y, n);
    }

    public static double sumLog1p(double[] x, int n) {
        return TWINS.sumLog1p(x, n);
    }
}
