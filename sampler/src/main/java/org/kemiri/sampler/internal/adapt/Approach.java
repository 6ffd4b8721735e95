package org.kemiri.sampler.internal.adapt;

import java.util.ArrayDeque;
import java.util.Deque;
import org.kemiri.LogDensity;
import org.kemiri.sampler.internal.optimize.Ascent;
import org.kemiri.sampler.internal.optimize.Iterate;

/**
 * Brings a start that is far out to the edge of the posterior, with the optimiser. Far out, the curvature changes by
 * orders of magnitude and energies are lost in rounding, so no step size or metric can be learned there.
 *
 * <p>It stops well short of the mode, which may be the neck of a funnel, and leaves a start that is near as it is.
 */
final class Approach {
    /** A point is near if this many steps from it gain under {@link #NEAR}. */
    private static final int LOOK_AHEAD = 10;

    /** For each coordinate. No funnel gains as much before its scale underflows, at a logarithm of -745. */
    private static final double NEAR = 1000;

    private static final int MOST_STEPS = 2000;

    private Approach() {}

    /** The first point of the climb that is near. */
    static Iterate from(Iterate start, LogDensity density) {
        double near = NEAR * start.position().length;
        Ascent ascent = new Ascent(density, start, LOOK_AHEAD / 2, 1e-3);
        Deque<Iterate> path = new ArrayDeque<>();
        path.add(start);
        for (int step = 0;
                step < MOST_STEPS && path.size() <= LOOK_AHEAD && ascent.step().length() > 0;
                step++) {
            path.add(ascent.current());
            while (ascent.current().logDensity() - path.getFirst().logDensity() > near) {
                path.removeFirst();
            }
        }
        return path.getFirst();
    }
}
