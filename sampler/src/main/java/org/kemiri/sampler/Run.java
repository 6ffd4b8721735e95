package org.kemiri.sampler;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.kemiri.Target;
import org.kemiri.internal.threads.SpareThreads;

/** A fit in progress. Closing it cancels the chains that still run, and waits until they have stopped. Thread-safe. */
public final class Run implements AutoCloseable {
    /** Iterations over all chains. The total grows if a chain extends its warm-up. */
    public record Progress(long done, long total) {
        /** The share that is done, from 0 to 1. */
        public double fraction() {
            return total == 0 ? 1 : (double) done / total;
        }
    }

    /** How long the executor has to start a chain. */
    private static final Duration PATIENCE = Duration.ofMillis(200);

    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    private final Sampling.Plan plan;
    private final Target target;
    private final DrawStore store;
    private final ProgressMeter meter;
    private final ChainReport[] reports;
    private final long startTime = System.nanoTime();

    // Guarded by this.
    private final Set<Thread> workers = new HashSet<>();
    private final Set<Thread> interrupted = new HashSet<>();
    private int started;
    private int finished;
    private @Nullable Fit fit;

    private volatile @Nullable Throwable failure;

    private Run(Sampling.Plan plan, Target target) {
        this.plan = plan;
        this.target = target;
        store = new DrawStore(target.layout(), plan.chains, plan.keepDraws ? plan.draws() : 0);
        meter = new ProgressMeter(plan, target.dimension());
        reports = new ChainReport[plan.chains];
    }

    static Run start(Sampling.Plan plan, Target target) {
        Run run = new Run(plan, target);
        Executor executor = plan.executor == null ? Run::onNewThread : plan.executor;
        boolean byProcessors = plan.executor == null && plan.threads == Integer.MAX_VALUE;
        int workers = Math.min(plan.chains, byProcessors ? PROCESSORS : plan.threads);
        try {
            for (int i = 0; i < workers; i++) {
                executor.execute(() -> SpareThreads.grant(run::spareThreads, run::work));
            }
        } catch (RuntimeException | Error e) {
            run.close();
            throw e;
        }
        return run;
    }

    private static void onNewThread(Runnable work) {
        Thread thread = new Thread(work, "kemiri-chains");
        thread.setDaemon(true);
        thread.start();
    }

    /**
     * Waits for the fit. If a chain failed, throws what it threw.
     *
     * @throws CancellationException if the run was cancelled
     */
    public synchronized Fit await() throws InterruptedException {
        ensureStarted(PATIENCE);
        while (!isDone()) {
            wait();
        }
        return result();
    }

    /** Like {@link #await()}. After a timeout the chains go on. */
    public synchronized Fit await(Duration timeout) throws InterruptedException, TimeoutException {
        long start = System.nanoTime();
        ensureStarted(timeout);
        if (!waitUntil(this::isDone, timeout.minusNanos(System.nanoTime() - start))) {
            throw new TimeoutException("sampling " + target.name() + " took longer than " + timeout);
        }
        return result();
    }

    /**
     * The caller may hold the executor's last thread, for which the chains would wait for ever. So if none has started,
     * a new thread stands in for the one that waits. Any worker runs chains until none is left.
     */
    private void ensureStarted(Duration longestWait) throws InterruptedException {
        long patience = PATIENCE.toNanos() - (System.nanoTime() - startTime);
        if (longestWait.compareTo(Duration.ofNanos(patience)) >= 0
                && !waitUntil(() -> started > 0 || isDone(), Duration.ofNanos(patience))) {
            onNewThread(this::work);
        }
    }

    private boolean waitUntil(BooleanSupplier condition, Duration timeout) throws InterruptedException {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            long left = TimeUnit.NANOSECONDS.convert(timeout) - (System.nanoTime() - start);
            if (left <= 0) {
                return false;
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return true;
    }

    /** Whether no chain is running or waiting to. */
    public synchronized boolean isDone() {
        return finished == plan.chains || (failure != null && workers.isEmpty());
    }

    /** Stops each chain within one gradient. Does nothing to a finished run. */
    public void cancel() {
        fail(new CancellationException("sampling " + target.name() + " was cancelled"));
    }

    @Override
    public synchronized void close() {
        cancel();
        boolean callerInterrupted = false;
        while (!workers.isEmpty() && !workers.contains(Thread.currentThread())) {
            try {
                wait();
            } catch (InterruptedException e) {
                callerInterrupted = true;
            }
        }
        if (callerInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void work() {
        for (int chain = claim(); chain >= 0; chain = claim()) {
            ChainReport report = null;
            try {
                report = new ChainJob(plan, target, chain, store, meter, () -> failure != null).run();
            } catch (Throwable thrown) {
                fail(thrown);
            } finally {
                release(chain, report);
            }
        }
    }

    /** Each chain's share of the processors that no chain uses. An executor's owner decides what those do. */
    private synchronized int spareThreads() {
        int unfinished = Math.max(1, plan.chains - finished);
        return plan.executor != null ? 0 : Math.min(plan.threads, PROCESSORS) / unfinished - 1;
    }

    private synchronized int claim() {
        if (failure != null || started == plan.chains || workers.size() == plan.threads) {
            return -1;
        }
        workers.add(Thread.currentThread());
        return started++;
    }

    private synchronized void release(int chain, @Nullable ChainReport report) {
        if (report != null) {
            reports[chain] = report;
            finished++;
        }
        workers.remove(Thread.currentThread());
        if (interrupted.remove(Thread.currentThread())) {
            // The interrupt was ours, and must not reach the executor's next task.
            Thread.interrupted();
        }
        notifyAll();
    }

    private synchronized void fail(Throwable cause) {
        if (failure == null && finished < plan.chains) {
            failure = cause;
            for (Thread worker : workers) {
                if (worker != Thread.currentThread()) {
                    interrupted.add(worker);
                    worker.interrupt();
                }
            }
            notifyAll();
        }
    }

    private Fit result() {
        Throwable cause = failure;
        if (cause instanceof Error error) {
            throw error;
        }
        if (cause != null) {
            throw cause instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(cause);
        }
        if (fit == null) {
            fit = new Fit(target, store.draws(), store.statistics(), List.of(reports));
        }
        return fit;
    }
}
