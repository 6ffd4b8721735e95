package org.kemiri.sampler.internal.adapt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.diagnose.Ordering;
import org.kemiri.sampler.internal.diagnose.SplitChains;

/**
 * Finds how many transitions an iteration needs for its draw to be worth keeping. It watches the end of warm-up and, if that
 * mixed slowly, a pilot run with the final settings. No kept draw informs the choice: a rerun of only those chains that
 * met a hard region would favour the ones that missed it.
 */
final class Pilot {
    private final TunedChain chain;
    private final List<Integer> watched;

    /** For each iteration, the watched coordinates in the target's terms, and the log density. */
    private final List<double[]> rows = new ArrayList<>();

    /** Of the pilot run; 0 until it starts. */
    private int length;

    Pilot(TunedChain chain, Misfit misfit) {
        this.chain = chain;
        watched = misfit.worst(Policy.WATCHED, 0);
    }

    void observe() {
        double[] row = new double[watched.size() + 1];
        Arrays.setAll(row, k -> k < watched.size() ? chain.position()[watched.get(k)] : chain.logDensity());
        rows.add(row);
    }

    /** At the end of the tuning: the iterations that the pilot run starts with, or 0 if there is no need of one. */
    int start() {
        double highest = 0;
        for (double[] column : rows.size() < 2 ? new double[0][] : Vectors.transposed(rows.toArray(new double[0][]))) {
            double squares = 0;
            for (int n = 1; n < column.length; n++) {
                squares += (column[n] - column[n - 1]) * (column[n] - column[n - 1]);
            }
            highest = Math.max(
                    highest, 1 - squares / (2 * (column.length - 1) * Vectors.variance(column, 0, column.length)));
        }
        rows.clear();
        length = highest > Policy.SLOW_CORRELATION ? Policy.PILOT : 0;
        return length;
    }

    boolean isRunning() {
        return length > 0;
    }

    /** Takes one transition of the pilot run, and returns the iterations that it adds. */
    int iterate() {
        chain.transition();
        observe();
        int extra = rows.size() == length ? finish() : 0;
        length += extra;
        return extra;
    }

    /** At the planned end of the pilot run: the iterations to add, or 0 once the chain has been told. */
    private int finish() {
        SplitChains split = new SplitChains(1, length);
        double time = 1;
        for (double[] column : Vectors.transposed(rows.toArray(new double[0][]))) {
            Ordering ordering = new Ordering(column);
            for (double share : new double[] {0.1, 0.5, 0.9}) {
                double measured = length
                        / split.loadBelow(column, ordering.quantile(share)).ess();
                time = measured > time ? measured : time;
            }
        }
        if (length < 25 * time && length < Policy.LONGEST_PILOT) {
            return length;
        }
        chain.repeats = (int) Math.min(Policy.MOST_REPEATS, Math.ceil(time / Policy.WANTED_TIME));
        if (chain.repeats > 1) {
            chain.measures.add("Thinned the chains that mixed slowly.");
        }
        return 0;
    }
}
