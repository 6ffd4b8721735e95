package org.kemiri.sbc.study;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.simd.LongJob;
import org.kemiri.sbc.internal.run.Runner;
import org.kemiri.sbc.study.Fits.Result;

/** One run of a study, which asks for its fits in rounds. The {@link Runner} computes those that the journal lacks. */
final class FitRun implements AutoCloseable {
    private final Study<?> study;
    private final PreparedFits fits;
    private final Map<List<Double>, Result> known = new HashMap<>();
    private final Fits.Journal.Session journal;
    private Fits.Cluster.@Nullable Session cluster;
    private int asked;
    private int done;

    FitRun(Study<?> study, PreparedFits fits) {
        this.study = study;
        this.fits = fits;
        journal = study.journal.open(fits, result -> known.put(result.task(), result));
    }

    /** How many fits the study has used. */
    int count() {
        return asked;
    }

    /** The results of tasks that were not asked for before, in their order. */
    List<Result> get(List<List<Double>> tasks) {
        List<List<Double>> missing = tasks.stream()
                .distinct()
                .filter(task -> !known.containsKey(task))
                .toList();
        asked += tasks.size();
        done = asked - missing.size();
        if (!missing.isEmpty() && compute(missing)) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        return tasks.stream()
                .map(task -> Objects.requireNonNull(known.get(task)))
                .toList();
    }

    private boolean compute(List<List<Double>> tasks) {
        study.progress.report(done, asked);
        Runner<Result> runner = new Runner<>(0, tasks.size(), fits.width(), result -> {
            journal.append(result);
            known.put(result.task(), result);
            study.progress.report(++done, asked);
            return true;
        });
        if (study.cluster == null) {
            LongJob job = new LongJob(tasks.size() * fits.fitter.leastIterations());
            return runner.onThreads(study.threads, job, number -> fits.run(tasks.get(number - 1)));
        }
        if (cluster == null) cluster = study.cluster.open(fits);
        Fits.Cluster.Session session = cluster;
        Map<List<Double>, Integer> numbers = new LinkedHashMap<>();
        tasks.forEach(task -> numbers.put(task, numbers.size() + 1));
        return runner.onCluster(
                session::slots,
                (first, last, results) -> session.run(
                        tasks.subList(first - 1, last),
                        result -> results.accept(result, Objects.requireNonNull(numbers.get(result.task())))));
    }

    @Override
    public void close() {
        try (journal) {
            if (cluster != null) cluster.close();
        }
    }
}
