package org.kemiri.internal.simd;

/**
 * Whether the Vector API is used. It is two or three times as fast as plain loops, but costs the JIT compiler about half a
 * second, so each model turns to it only once it has run for a while. Both forms agree bit for bit: the moment changes no
 * result. The system property {@code kemiri.vectorApi} may say {@code always} or {@code never} instead, for measurements.
 */
public final class KernelChoice {
    private static final String WISH = System.getProperty("kemiri.vectorApi", "");
    private static final boolean FORCED = WISH.equals("always");
    private static final Twins PLAIN = new PlainKernels();

    /** Set by the gradient that a thread is running, so that its routines and its sampler need not be told. */
    private static final ThreadLocal<Boolean> VECTOR_ALGEBRA = new ThreadLocal<>();

    /** Loaded on first use, which takes tens of milliseconds. */
    private static final class Vectors {
        static final Twins TWINS = load("VectorKernels", Twins.class, PLAIN);
        static final PanelKernels PANELS = TWINS.width() == 0
                ? PanelKernels.PLAIN
                : load("VectorPanelKernels", PanelKernels.class, PanelKernels.PLAIN);
    }

    private KernelChoice() {}

    /** Whether the Vector API is wanted from the first gradient on. */
    public static boolean isForced() {
        return FORCED;
    }

    /** The lanes of this processor's vectors, or 0 if the Vector API is not to be used. */
    public static int width() {
        return Vectors.TWINS.width();
    }

    /** @param width 0 for the plain twins */
    static Twins twins(int width) {
        return width == 0 ? PLAIN : Vectors.TWINS;
    }

    /** Chooses the linear algebra of the calling thread alone. */
    public static void useVectorAlgebra(boolean use) {
        VECTOR_ALGEBRA.set(use);
    }

    public static boolean usesVectorAlgebra() {
        return FORCED || Boolean.TRUE.equals(VECTOR_ALGEBRA.get());
    }

    static PanelKernels panels() {
        return Vectors.PANELS;
    }

    private static <T> T load(String name, Class<T> type, T plain) {
        // Without an optimising JIT compiler, the Vector API is far slower than plain loops.
        String mode = System.getProperty("java.vm.info", "");
        if (WISH.equals("never") || mode.contains("emulated-client") || mode.contains("interpreted")) {
            return plain;
        }
        try {
            VectorModule.load();
            return Class.forName("org.kemiri.internal.simd." + name)
                    .asSubclass(type)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | LinkageError e) {
            // The incubator module is absent, or its API has changed.
            return plain;
        }
    }
}
