package org.kemiri.internal.simd;

import java.util.concurrent.atomic.AtomicLong;

/** A job of known length, such as a calibration run, whose gradients need not first prove that the Vector API will pay. */
public final class LongJob {
    private static final ThreadLocal<LongJob> CURRENT = new ThreadLocal<>();

    private final long gradients;
    private final AtomicLong spentNanos = new AtomicLong();

    /** @param gradients a bound from below */
    public LongJob(long gradients) {
        this.gradients = gradients;
    }

    /** Does a part of the job on the calling thread. No other work sees the job. */
    public void run(Runnable part) {
        CURRENT.set(this);
        try {
            part.run();
        } finally {
            CURRENT.remove();
        }
    }

    /** Counts time that the calling thread has spent on gradients. */
    public static void spent(long nanos) {
        LongJob job = CURRENT.get();
        if (job != null) {
            job.spentNanos.addAndGet(nanos);
        }
    }

    /** How many gradients to expect of code that has run for so long: the job's, if that is most of the job so far. */
    public static long expectedGradients(long nanos) {
        LongJob job = CURRENT.get();
        return job != null && 2 * nanos >= job.spentNanos.get() ? job.gradients : 0;
    }
}
