package org.kemiri.cli;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** Turns the signal that ends the JVM into an interrupt, and gives a command time to report what it has done. */
final class CtrlC {
    private static final long PATIENCE_SECONDS = 20;

    private CtrlC() {}

    /** Runs {@code command} on this thread and returns its exit status. */
    static int interrupts(IntSupplier command) {
        int status = cancels(command::getAsInt);
        return Thread.currentThread().isInterrupted() ? ExitStatus.INTERRUPTED : status;
    }

    /** Runs {@code work} on this thread. Once interrupted, it may throw a {@link CancellationException}. */
    static <T> T cancels(Supplier<T> work) {
        Thread caller = Thread.currentThread();
        CountDownLatch done = new CountDownLatch(1);
        Thread hook = new Thread(() -> {
            caller.interrupt();
            try {
                boolean unused = done.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            return work.get();
        } finally {
            done.countDown();
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException shuttingDown) {
                // The hook is running, and has just been released.
            }
        }
    }
}
