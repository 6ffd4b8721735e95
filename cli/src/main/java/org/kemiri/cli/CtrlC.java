package org.kemiri.cli;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Turns the signal that ends the JVM into an interrupt, and gives a command time to report what it has done. */
final class CtrlC {
    /** What a shell reports for a process ended by SIGINT. */
    static final int INTERRUPTED = 130;

    private static final long PATIENCE_SECONDS = 20;

    private CtrlC() {}

    /** Runs {@code command} on this thread and returns its exit status. */
    static int interrupts(IntSupplier command) {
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
            int status = command.getAsInt();
            return caller.isInterrupted() ? INTERRUPTED : status;
        } catch (CancellationException e) {
            return INTERRUPTED;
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
