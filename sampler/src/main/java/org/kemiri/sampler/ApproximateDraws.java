package org.kemiri.sampler;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.ObjIntConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.kemiri.Recorder;
import org.kemiri.Target;
import org.kemiri.sampler.internal.Streams;
import org.kemiri.sampler.internal.approximate.Proposals;

/** The draws of an {@link Approximation} on unconstrained space, counted from 0. Immutable. */
public final class ApproximateDraws {
    private final Target target;
    private final Proposals proposals;
    private final List<Integer> paths;
    private final int[] chosen;
    private final ApproximationReport report;
    private final long seed;

    ApproximateDraws(
            Target target,
            Proposals proposals,
            List<Integer> paths,
            int[] chosen,
            ApproximationReport report,
            long seed) {
        this.target = target;
        this.proposals = proposals;
        this.paths = paths;
        this.chosen = chosen;
        this.report = report;
        this.seed = seed;
    }

    /** What was approximated. */
    public Target target() {
        return target;
    }

    public ApproximationReport report() {
        return report;
    }

    public int size() {
        return chosen.length;
    }

    public double[] position(int draw) {
        return proposals.position(chosen[draw]);
    }

    /** The target's log density at a draw; negative infinity where it has none. */
    public double logDensity(int draw) {
        return proposals.logTarget(chosen[draw]);
    }

    /** The log density at a draw of the normal that it came from. */
    public double logApproximation(int draw) {
        return proposals.logComponent(chosen[draw]);
    }

    /** Which of Pathfinder's paths a draw came from, counted from 1. The other methods have one. */
    public int path(int draw) {
        return paths.get(proposals.componentNumber(chosen[draw]));
    }

    /** The mean of the first path's normal. */
    public double[] centre() {
        return proposals.component(0).mean();
    }

    /** The log density of that normal there. */
    public double logPeak() {
        return proposals.component(0).logDensity(centre());
    }

    /** All the proposals of one path, with no resampling. The report stays that of the whole. */
    public ApproximateDraws ofPath(int path) {
        int[] own = IntStream.range(0, proposals.size())
                .filter(proposal -> paths.get(proposals.componentNumber(proposal)) == path)
                .toArray();
        return new ApproximateDraws(target, proposals, paths, own, report, Streams.derive(seed, path));
    }

    /** Gives {@code action} each draw in the target's layout, in one reused array, with the draw's number. */
    public void forEachRow(ObjIntConsumer<double[]> action) {
        Recorder recorder = target.newRecorder();
        RandomGenerator rng = Streams.of(seed, 0);
        double[] row = new double[target.layout().width()];
        for (int draw = 0; draw < size(); draw++) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("the thread was interrupted");
            }
            recorder.record(position(draw), rng, row);
            action.accept(row, draw);
        }
    }

    /** The target's variables at each draw, held in memory as one chain would be. */
    public Fit toFit() {
        DrawStore store = new DrawStore(target.layout(), 1, size());
        double[] statistics = new double[Statistic.values().length];
        forEachRow((row, draw) -> {
            statistics[Statistic.LOG_DENSITY.ordinal()] = logDensity(draw);
            store.put(0, draw, statistics, row);
        });
        return new Fit(target, new FittedModel(target, store.draws()), store.statistics(), List.of(), report);
    }
}
