package org.kemiri.internal.simd;

import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * When the Vector API is used. It is two or three times as fast as plain loops, but costs the JIT compiler about half a
 * second, so a process turns to it only once it has spent a while on gradients. Both forms agree bit for bit: the moment
 * changes no result. The system property {@code kemiri.vectorApi} may say {@code always} or {@code never} instead, for
 * measurements.
 */
public final class KernelChoice {
    /** By then the faster linear algebra would have paid for its compilation. */
    private static final long PATIENCE_NANOS = 1_500_000_000;

    private static final String WISH = System.getProperty("kemiri.vectorApi", "");
    private static final Twins PLAIN = new PlainKernels();
    private static final AtomicLong SPENT_NANOS = new AtomicLong();

    // Read without synchronisation: the objects have no state, and a stale one is only slower.
    static Twins products = PLAIN;
    static PanelKernels panels = PanelKernels.PLAIN;
    private static Twins borrowedExponentials = PLAIN;
    private static volatile boolean settled;
    private static volatile long expectedGradients;
    private static volatile long nanosBeforeJob;

    static {
        if (!WISH.isEmpty()) {
            settle();
        }
    }

    /** Loaded on first use, which takes tens of milliseconds. */
    private static final class Vectors {
        static final Twins TWINS = load("VectorKernels", Twins.class, PLAIN);
    }

    private KernelChoice() {}

    /** Whether the Vector API is wanted from the first gradient on. */
    public static boolean isForced() {
        return WISH.equals("always");
    }

    /** Says that a job of at least so many gradients begins, so that it need not prove to be long; 0 when it ends. */
    public static void expect(long gradients) {
        nanosBeforeJob = SPENT_NANOS.get();
        expectedGradients = gradients;
    }

    /** How many gradients to expect of code that has run for so long: the job's, if that is most of the job so far. */
    public static long expectedGradients(long nanos) {
        return 2 * nanos >= SPENT_NANOS.get() - nanosBeforeJob ? expectedGradients : 0;
    }

    /** The lanes of this processor's vectors, or 0 if the Vector API is not to be used. */
    public static int width() {
        return Vectors.TWINS.width();
    }

    /** @param width 0 for the plain twins */
    static Twins twins(int width) {
        return width == 0 ? PLAIN : Vectors.TWINS;
    }

    /** Likewise, but a plain form borrows the faster exponential once a fused one has shown that it is optimised. */
    static Twins exponentials(int width) {
        return width == 0 ? borrowedExponentials : Vectors.TWINS;
    }

    /** Says that a fused form that calls these {@link Kernels} has beaten its plain form. */
    public static void proved(Set<String> kernels) {
        if (kernels.contains("exp") || kernels.contains("odds")) {
            borrowedExponentials = Vectors.TWINS;
        }
    }

    /** Whether the choice for linear algebra is final. */
    public static boolean isSettled() {
        return settled;
    }

    public static void spent(long nanos) {
        if (SPENT_NANOS.addAndGet(nanos) > PATIENCE_NANOS) {
            settle();
        }
    }

    private static void settle() {
        if (width() > 0) {
            panels = load("VectorPanelKernels", PanelKernels.class, PanelKernels.PLAIN);
            products = Vectors.TWINS;
        }
        settled = true;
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
