package org.kemiri.sbc.internal.report;

import java.util.Arrays;
import org.kemiri.sbc.FitHealth.Status;
import org.kemiri.sbc.QuantityReport;
import org.kemiri.sbc.Shape;
import org.kemiri.sbc.Simulation;
import org.kemiri.sbc.internal.stats.Normal;
import org.kemiri.sbc.internal.stats.RankModel;
import org.kemiri.sbc.internal.stats.Ranks;
import org.kemiri.sbc.internal.stats.Uniformity;

/** The running totals of one quantity. */
final class QuantityTally {
    private final String name;
    private final int[] healthy;
    private final int[] unhealthy;
    private final int[] missedMode;
    private boolean varies;
    private boolean discrete = true;
    private int finite;
    private double truthSum;
    private double estimateSum;
    private double largestZ = -1;
    private int mostExtreme;

    QuantityTally(String name, int bins) {
        this.name = name;
        healthy = new int[bins];
        unhealthy = new int[bins];
        missedMode = new int[bins];
    }

    void add(Simulation simulation, Simulation.Ranked ranked) {
        (simulation.health().status() == Status.HEALTHY ? healthy : unhealthy)[ranked.rank()]++;
        if (simulation.health().status() == Status.MISSED_MODE) missedMode[ranked.rank()]++;
        discrete &= ranked.truth() == Math.rint(ranked.truth());
        varies |= ranked.sd() != 0 || !Ranks.tie(ranked.truth(), ranked.mean());
        if (Double.isFinite(ranked.truth() - ranked.mean())) {
            finite++;
            truthSum += ranked.truth();
            estimateSum += ranked.mean();
        }
        double z = Double.isNaN(ranked.zScore()) ? 0 : Math.abs(ranked.zScore());
        if (z > largestZ) {
            largestZ = z;
            mostExtreme = simulation.number();
        }
    }

    /** False for a structural constant, such as a correlation's diagonal, whose ranks are all tie-breaks. */
    boolean varies() {
        return varies;
    }

    /** Whether every true value was a whole number. */
    boolean isDiscrete() {
        return discrete;
    }

    int[] histogramWithoutMissedModes() {
        int[] counts = histogram();
        Arrays.setAll(counts, rank -> counts[rank] - missedMode[rank]);
        return counts;
    }

    int[] histogram() {
        int[] counts = new int[healthy.length];
        Arrays.setAll(counts, rank -> healthy[rank] + unhealthy[rank]);
        return counts;
    }

    QuantityReport report(Uniformity test, boolean flagged, RankModel model) {
        int[] counts = histogram();
        ErrorFit fit = ErrorFit.of(counts, model);
        return new QuantityReport(
                name,
                Arrays.stream(counts).boxed().toList(),
                flagged ? HistogramShapes.of(counts, fit) : Shape.FLAT,
                test.logGamma(),
                test.adjustedP(),
                fit.bias(),
                fit.width(),
                truthSum / finite,
                estimateSum / finite,
                mostExtreme);
    }

    boolean healthyFitsPass() {
        return Uniformity.of(new int[][] {healthy})[0].adjustedP() > Tally.FALSE_ALARMS;
    }

    /** Whether unhealthy fits have more than their share of the ranks that score high in {@code badness}. */
    boolean clustersInUnhealthyFits(double[] badness) {
        int[] all = histogram();
        double total = Ranks.total(all);
        double share = Ranks.total(unhealthy) / total;
        double mean = 0;
        for (int rank = 0; rank < all.length; rank++) mean += all[rank] * badness[rank] / total;
        double excess = 0;
        double squares = 0;
        for (int rank = 0; rank < all.length; rank++) {
            excess += unhealthy[rank] * (badness[rank] - mean);
            squares += all[rank] * Math.pow(badness[rank] - mean, 2);
        }
        return share > 0 && share < 1 && excess > Normal.Z99 * Math.sqrt(share * (1 - share) * squares);
    }
}
