package org.kemiri.sbc.internal.run;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.kemiri.KemiriException;
import org.kemiri.LogDensity;
import org.kemiri.Target;
import org.kemiri.sampler.Init;
import org.kemiri.sampler.Lbfgs;
import org.kemiri.sampler.Optimum;
import org.kemiri.sbc.Simulation.Ranked;

/**
 * Tells whether the true values lie at a mode that a fit never visited, which one chain cannot see for itself. It changes
 * no rank, and its tests run cheapest first, so that a fit near its truth pays nothing.
 */
final class MissedMode {
    private static final double FAR_SDS = 3;

    /** How far the log density must dip between two points to part them. */
    private static final double VALLEY = 1;

    private static final int STEPS = 8;
    private static final int MOST_ITERATIONS = 500;

    private final Target target;
    private final LogDensity density;
    private final double[] gradient;

    /** Three sds of the gap in log density between two draws from one normal mode, and some slack. */
    private final double usualGap;

    private MissedMode(Target target) {
        this.target = target;
        density = target.newDensity();
        gradient = new double[target.dimension()];
        usualGap = 3 * Math.sqrt(target.dimension()) + 2;
    }

    /** Whether some true value lies far outside all of its draws. */
    static boolean isSuspected(List<Ranked> quantities, int draws) {
        for (Ranked ranked : quantities) {
            if ((ranked.rank() == 0 || ranked.rank() == draws) && Math.abs(ranked.zScore()) > FAR_SDS) return true;
        }
        return false;
    }

    static boolean isConfirmed(Target target, double[] truth, List<double[]> draws) {
        double[] nearest = Collections.min(draws, Comparator.comparingDouble(draw -> squaredDistance(draw, truth)));
        try {
            return new MissedMode(target).parts(truth, nearest);
        } catch (KemiriException unclimbable) {
            return false;
        }
    }

    private boolean parts(double[] truth, double[] draw) {
        // A wrong model may put the truth near a mode that has no mass.
        if (!(at(truth) > at(draw) - usualGap) || !hasValley(truth, draw)) return false;
        // A straight line also leaves a funnel or a curved ridge, but those have one summit or none.
        Lbfgs climber = Lbfgs.defaults().withMaxIterations(MOST_ITERATIONS);
        Optimum one = climber.maximize(target, Init.at(truth), 0);
        if (!isSummit(one, truth)) return false;
        Optimum other = climber.maximize(target, Init.at(draw), 0);
        return isSummit(other, draw) && hasValley(one.position(), other.position());
    }

    /** A climb far above where draws lie has gone down a funnel's neck. */
    private boolean isSummit(Optimum optimum, double[] start) {
        return optimum.isMode() && optimum.logDensity() - at(start) < target.dimension() + usualGap;
    }

    private boolean hasValley(double[] from, double[] to) {
        double floor = Math.min(at(from), at(to)) - VALLEY;
        double[] point = new double[from.length];
        for (int step = 1; step < STEPS; step++) {
            double share = (double) step / STEPS;
            Arrays.setAll(point, i -> from[i] + share * (to[i] - from[i]));
            if (at(point) < floor) return true;
        }
        return false;
    }

    private double at(double[] position) {
        return density.evaluate(position, gradient);
    }

    private static double squaredDistance(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) sum += (a[i] - b[i]) * (a[i] - b[i]);
        return sum;
    }
}
