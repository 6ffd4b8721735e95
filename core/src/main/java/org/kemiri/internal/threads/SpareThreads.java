package org.kemiri.internal.threads;

import java.util.function.IntSupplier;

/** How many more threads may help with the gradients of the calling one. There are none unless its owner grants them. */
public final class SpareThreads {
    private static final ThreadLocal<IntSupplier> GRANTED = ThreadLocal.withInitial(() -> () -> 0);

    private SpareThreads() {}

    /** @param count asked at each long loop, so it may grow as other work ends */
    public static void grant(IntSupplier count, Runnable work) {
        IntSupplier before = GRANTED.get();
        GRANTED.set(count);
        try {
            work.run();
        } finally {
            GRANTED.set(before);
        }
    }

    static int count() {
        return GRANTED.get().getAsInt();
    }
}
