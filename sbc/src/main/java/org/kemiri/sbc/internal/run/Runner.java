package org.kemiri.sbc.internal.run;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.simd.LongJob;

/**
 * Computes numbered fits in parallel and hands their results on in order, so that those stored are always the first
 * few, and a decision to stop never depends on which fits were quick. Each runner runs once.
 */
public final class Runner<R> {
    /** How many numbers may wait in memory behind one slow fit. */
    private static final int MOST_WAITING = 500_000;

    private static final int MOST_THREADS = 4096;

    /** How long an ended run waits for code that ignores interruption. */
    private static final long PATIENCE_SECONDS = 2;

    /** Computes a range of fits in other processes, and gives each result with its number. */
    public interface Remote<R> {
        void compute(int first, int last, ObjIntConsumer<R> results) throws InterruptedException;
    }

    /** Computes and delivers a fit, and any that it claims after that one. */
    private interface Step {
        void take(int number) throws InterruptedException;
    }

    private final int last;
    private final Predicate<R> wantsMore;
    private int lead;

    // Guarded by this.
    private final Map<Integer, R> waiting = new HashMap<>();
    private final Set<Thread> workers = new HashSet<>();
    private int issued;
    private int delivered;
    private boolean ended;
    private @Nullable Throwable failure;

    /**
     * A runner of the fits from {@code done + 1} to {@code last}, of which there must be one at least.
     *
     * @param width about how many quantities a result holds
     * @param wantsMore takes each result, one at a time, and may end the run
     */
    public Runner(int done, int last, int width, Predicate<R> wantsMore) {
        this.last = last;
        this.wantsMore = wantsMore;
        issued = done;
        delivered = done;
        lead = MOST_WAITING / (width + 4);
    }

    /** Returns whether the calling thread was interrupted, which ends the run and clears its flag. */
    public boolean onThreads(int threads, LongJob job, IntFunction<R> fit) {
        int used = Math.min(Math.min(threads, MOST_THREADS), last - issued);
        lead = Math.max(lead, 2 * used);
        return compute(used, number -> job.run(() -> deliver(fit.apply(number), number)));
    }

    /** Like {@link #onThreads}, for a cluster that can run {@code slots} fits at a time. */
    public boolean onCluster(IntSupplier slots, Remote<R> cluster) {
        lead = Math.max(lead, 1);
        return compute(1, first -> cluster.compute(first, claimMore(slots.getAsInt()), this::deliver));
    }

    private boolean compute(int threads, Step step) {
        ForkJoinPool pool = new ForkJoinPool(threads);
        boolean interrupted = false;
        try {
            pool.execute(() -> IntStream.range(0, threads).parallel().forEach(worker -> work(step)));
            synchronized (this) {
                while (!ended) wait();
            }
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            end(null);
            pool.shutdown();
        }
        try {
            pool.awaitTermination(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (failure instanceof Error error) throw error;
        if (failure instanceof RuntimeException exception) throw exception;
        if (failure != null) throw new IllegalStateException(failure);
        return interrupted;
    }

    private void work(Step step) {
        try {
            for (int number = next(); number > 0; number = next()) step.take(number);
        } catch (InterruptedException e) {
            end(new CancellationException("a worker was interrupted"));
        } catch (Throwable e) {
            end(e);
        }
    }

    /** The next fit to compute, or 0. */
    private synchronized int next() throws InterruptedException {
        workers.add(Thread.currentThread());
        while (!ended && issued - delivered >= lead) wait();
        return ended || issued == last ? 0 : ++issued;
    }

    /** Claims as many further fits as may wait in memory, or enough to fill a cluster. Returns the last. */
    private synchronized int claimMore(int slots) {
        issued += Math.min(Math.max(lead, 2 * slots) - 1, last - issued);
        return issued;
    }

    private synchronized void deliver(R result, int number) {
        boolean othersHeldBack = issued - delivered >= lead;
        waiting.put(number, result);
        for (R due; !ended && (due = waiting.remove(delivered + 1)) != null; ) {
            try {
                delivered++;
                if (!wantsMore.test(due) || delivered == last) end(null);
            } catch (RuntimeException | Error e) {
                end(e); // before the lock is released, so that nothing is appended after a torn line
            }
        }
        if (othersHeldBack) notifyAll();
    }

    /** Only the first reason counts: later ones come from fits being cancelled. */
    private synchronized void end(@Nullable Throwable reason) {
        if (ended) return;
        ended = true;
        failure = reason;
        for (Thread worker : workers) {
            if (worker != Thread.currentThread()) worker.interrupt();
        }
        notifyAll();
    }
}
