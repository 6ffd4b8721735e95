package org.kemiri.internal.simd;

import java.util.Arrays;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.StaticMethod;

/** Chooses, once, between {@link PlainKernels} and their Vector API twins, and holds the kernels that have no twin. */
public final class Kernels {
    /** Elements in a block. A dozen such buffers fit the first-level cache. */
    static final int BLOCK = Integer.getInteger("kb", 512);

    /** Block buffers are padded to a multiple of this, the widest vector. */
    static final int LANES = 8;

    static final Class<?> CHOSEN = choose();

    private Kernels() {}

    /** Without an optimising JIT compiler and wide registers, the Vector API is far slower than plain loops. */
    private static Class<?> choose() {
        String mode = System.getProperty("java.vm.info", "");
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()
                || mode.contains("emulated-client")
                || mode.contains("interpreted")) {
            return PlainKernels.class;
        }
        try {
            Class<?> twins = Class.forName("org.kemiri.internal.simd.VectorKernels");
            return (Boolean) twins.getMethod("isFast").invoke(null) ? twins : PlainKernels.class;
        } catch (ReflectiveOperationException | LinkageError e) {
            // An incubating API may change in any JDK.
            return PlainKernels.class;
        }
    }

    static StaticMethod twin(String name) {
        return StaticMethod.of(CHOSEN, name);
    }

    static StaticMethod single(String name) {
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
}
