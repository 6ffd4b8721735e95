package org.kemiri.sampler;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.ReentrantLock;

/** Adds up the chains' iterations, and passes the sum on now and then. */
final class ProgressMeter {
    private static final long NANOS_BETWEEN_REPORTS = 100_000_000;
    /** Longs in a cache line or two, so that chains do not contend for one. */
    private static final int STRIDE = 16;

    private final Sampling.Plan plan;
    /** For each chain, its iterations and then the length of its warm-up. */
    private final AtomicLongArray counts;

    private final ReentrantLock reporting = new ReentrantLock();
    private final AtomicInteger finished = new AtomicInteger();
    private volatile long reportedAt = System.nanoTime() - NANOS_BETWEEN_REPORTS;

    ProgressMeter(Sampling.Plan plan, int dimension) {
        this.plan = plan;
        counts = new AtomicLongArray(Math.multiplyExact(STRIDE, plan.chains));
        int warmup = plan.warmup.iterations().orElse(plan.samplers.get(0).defaultWarmup(dimension));
        for (int chain = 0; chain < plan.chains; chain++) {
            counts.set(STRIDE * chain + 1, warmup);
        }
    }

    void update(int chain, long iterations, int warmupLength) {
        counts.lazySet(STRIDE * chain, iterations);
        counts.lazySet(STRIDE * chain + 1, warmupLength);
        if (System.nanoTime() - reportedAt >= NANOS_BETWEEN_REPORTS && reporting.tryLock()) {
            reportAndUnlock();
        }
    }

    /** Notes the end of a chain. The last one always reports. */
    void finish() {
        if (finished.incrementAndGet() == plan.chains) {
            reporting.lock();
            reportAndUnlock();
        }
    }

    private void reportAndUnlock() {
        try {
            reportedAt = System.nanoTime();
            long done = 0;
            long total = (long) plan.chains * plan.iterations();
            for (int chain = 0; chain < plan.chains; chain++) {
                done += counts.get(STRIDE * chain);
                total += counts.get(STRIDE * chain + 1);
            }
            plan.progress.accept(new Run.Progress(done, total));
        } finally {
            reporting.unlock();
        }
    }
}
