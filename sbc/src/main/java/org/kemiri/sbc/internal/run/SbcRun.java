package org.kemiri.sbc.internal.run;

import java.nio.file.Path;
import java.util.Optional;
import org.kemiri.internal.simd.LongJob;
import org.kemiri.sbc.AuditReport;
import org.kemiri.sbc.Cluster;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Simulation;
import org.kemiri.sbc.Store;
import org.kemiri.sbc.internal.report.Tally;

/** A calibration run: resumes from its store, has the {@link Runner} compute the other simulations, and judges them. */
public final class SbcRun {
    /** @param file what a person should open, if the store wrote one */
    public record Result(SbcReport report, Optional<Path> file) {}

    private final Experiment experiment;
    private final Tally tally;

    private SbcRun(Experiment experiment, Tally tally) {
        this.experiment = experiment;
        this.tally = tally;
    }

    public static Result run(Experiment experiment, Optional<AuditReport> audit) {
        RunInfo info = audit.map(experiment.info()::withAudit).orElse(experiment.info());
        int simulations = experiment.simulations();
        try (Store.Session store = experiment.settings().store.open(info)) {
            SbcRun run =
                    new SbcRun(experiment, new Tally(info, experiment.settings().criteria(simulations)));
            store.resume(run::accept);
            store.plan(experiment.settings().criteria(simulations));
            boolean interrupted = run.tally.wantsMore() && run.compute(store, simulations);
            try {
                SbcReport report = run.tally.report();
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
    private boolean compute(Store.Session store, int simulations) {
        Settings settings = experiment.settings();
        int done = tally.count();
        Runner<Simulation> runner =
                new Runner<>(done, simulations, experiment.info().quantities().size(), simulation -> {
                    store.append(simulation);
                    return accept(simulation);
                });
        if (settings.cluster == null) {
            // A run that may stop early may well be short.
            LongJob job = new LongJob(settings.stopEarly ? 0 : (simulations - done) * settings.leastIterations());
            return runner.onThreads(settings.threads, job, experiment::simulate);
        }
        try (Cluster.Session session = settings.cluster.open(experiment.info())) {
            return runner.onCluster(
                    session::slots,
                    (first, last, results) ->
                            session.simulate(first, last, each -> results.accept(each, each.number())));
        }
    }
}
