package org.kemiri.internal.simd;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Which twins run. The Vector API ones are about twice as fast, but cost the JIT compiler over half a second, so a process
 * changes to them only once it has spent a while on gradients. The twins agree bit for bit: the moment changes no result.
 * The system property {@code kemiri.vectorApi} may say {@code always} or {@code never} instead, for measurements.
 */
public final class KernelChoice {
    /** By then the faster twins would have paid for their compilation. */
    private static final long PATIENCE_NANOS = 1_500_000_000;

    private static final AtomicLong SPENT_NANOS = new AtomicLong();

    // Read without synchronisation: the objects have no state, and a stale one is only slower.
    static Twins twins = new PlainKernels();
    static PanelKernels panels = PanelKernels.PLAIN;
    private static volatile boolean settled;

    static {
        String wish = System.getProperty("kemiri.vectorApi", "");
        settled = wish.equals("never");
        if (wish.equals("always")) {
            settle();
        }
    }

    private KernelChoice() {}

    public static boolean isSettled() {
        return settled;
    }

    public static void spent(long nanos) {
        if (SPENT_NANOS.addAndGet(nanos) > PATIENCE_NANOS) {
            settle();
        }
    }

    private static synchronized void settle() {
        // Without an optimising JIT compiler, the Vector API is far slower than plain loops.
        String mode = System.getProperty("java.vm.info", "");
        if (!settled && !mode.contains("emulated-client") && !mode.contains("interpreted")) {
            try {
                Twins vector = load("VectorKernels", Twins.class);
                if (vector.suitsProcessor()) {
                    panels = load("VectorPanelKernels", PanelKernels.class);
                    twins = vector;
                }
            } catch (ReflectiveOperationException | LinkageError e) {
                // The incubator module is absent, or its API has changed.
            }
        }
        settled = true;
    }

    private static <T> T load(String name, Class<T> type) throws ReflectiveOperationException {
        return Class.forName("org.kemiri.internal.simd." + name)
                .asSubclass(type)
                .getDeclaredConstructor()
                .newInstance();
    }
}
