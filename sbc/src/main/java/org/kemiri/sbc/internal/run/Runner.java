package org.kemiri.sbc.internal.run;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.simd.LongJob;
import org.kemiri.sbc.AuditReport;
import org.kemiri.sbc.Cluster;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Simulation;
import org.kemiri.sbc.Store;
import org.kemiri.sbc.internal.report.Tally;

/**
 * Computes simulations in parallel and hands them on in order, so that the stored results are always
 * simulations 1 to n, and a decision to stop never depends on which fits were quick.
 */
public final class Runner {
    /** How many ranks may wait in memory behind one slow fit. */
    private static final int MOST_WAITING_RANKS = 500_000;

    private static final int MOST_THREADS = 4096;

    /** How long an ended run waits for code that ignores interruption. */
    private static final long PATIENCE_SECONDS = 2;

    /** @param file what a person should open, if the store wrote one */
    public record Result(SbcReport report, Optional<Path> file) {}

    /** Computes and delivers a simulation, and any that it claims after that one. */
    private interface Step {
        void take(int number) throws InterruptedException;
    }

    private final Experiment experiment;
    private final Store.Session store;
    private final Tally tally;
    private final int simulations;
    private final int lead;

    // Guarded by this.
    private final Map<Integer, Simulation> waiting = new HashMap<>();
    private final Set<Thread> workers = new HashSet<>();
    private int issued;
    private boolean ended;
    private @Nullable Throwable failure;

    private Runner(Experiment experiment, RunInfo info, Store.Session store, int simulations) {
        this.experiment = experiment;
        this.store = store;
        this.simulations = simulations;
        tally = new Tally(info, experiment.settings().criteria(simulations));
        lead = Math.max(
                2 * experiment.settings().threads,
                MOST_WAITING_RANKS / (experiment.info().quantities().size() + 4));
    }

    public static Result run(Experiment experiment, Optional<AuditReport> audit) {
        RunInfo info = audit.map(experiment.info()::withAudit).orElse(experiment.info());
        int simulations = experiment.simulations();
        try (Store.Session store = experiment.settings().store.open(info)) {
            Runner runner = new Runner(experiment, info, store, simulations);
            store.resume(runner::accept);
            store.plan(experiment.settings().criteria(simulations));
            boolean interrupted = runner.tally.wantsMore() && runner.compute();
            try {
                SbcReport report = runner.tally.report();
                return new Result(report, store.finish(report));
            } finally {
                if (interrupted) Thread.currentThread().interrupt();
            }
        }
    }

    private boolean accept(Simulation simulation) {
        tally.add(simulation);
        experiment.settings().listener.accept(simulation);
        return tally.wantsMore();
    }

    /** Returns whether the calling thread was interrupted. */
    private boolean compute() {
        issued = tally.count();
        Cluster cluster = experiment.settings().cluster;
        if (cluster == null) {
            int threads = Math.min(Math.min(experiment.settings().threads, MOST_THREADS), simulations - issued);
            // A run that may stop early may well be short.
            Settings settings = experiment.settings();
            LongJob job = new LongJob(settings.stopEarly ? 0 : (simulations - issued) * settings.leastIterations());
            return compute(threads, number -> job.run(() -> deliver(experiment.simulate(number))));
        }
        try (Cluster.Session session = cluster.open(experiment.info())) {
            return compute(1, first -> session.simulate(first, claimMore(session.slots()), this::deliver));
        }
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

    /** The next simulation to compute, or 0. */
    private synchronized int next() throws InterruptedException {
        workers.add(Thread.currentThread());
        while (!ended && issued - tally.count() >= lead) wait();
        return ended || issued == simulations ? 0 : ++issued;
    }

    /** Claims as many further simulations as may wait in memory, or enough to fill a cluster. Returns the last. */
    private synchronized int claimMore(int slots) {
        issued += Math.min(Math.max(lead, 2 * slots) - 1, simulations - issued);
        return issued;
    }

    private synchronized void deliver(Simulation simulation) {
        boolean othersHeldBack = issued - tally.count() >= lead;
        waiting.put(simulation.number(), simulation);
        for (Simulation due; !ended && (due = waiting.remove(tally.count() + 1)) != null; ) {
            try {
                store.append(due);
                if (!accept(due)) end(null);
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
