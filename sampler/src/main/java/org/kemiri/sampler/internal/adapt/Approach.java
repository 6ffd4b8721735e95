package org.kemiri.sampler.internal.adapt;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.kemiri.LogDensity;
import org.kemiri.sampler.internal.hamiltonian.Point;
import org.kemiri.sampler.internal.optimize.Ascent;
import org.kemiri.sampler.internal.optimize.Iterate;

/**
 * Brings a start that is far out to the edge of the posterior, with the optimiser. Far out, the curvature changes by
 * orders of magnitude and energies are lost in rounding, so no step size or metric can be learned there.
 *
 * <p>It stops well short of the mode, which may be the neck of a funnel, and leaves a start that is near as it is.
 */
final class Approach {
    private Approach() {}

    static void move(TunedChain chain) {
        Point point = chain.state();
        double[] near = from(new Iterate(point.position, point.logDensity, point.gradient), chain.density)
                .position();
        if (!Arrays.equals(near, point.position)) {
            chain.density.toTarget(near);
            chain.moveTo(near);
        }
    }

    /** The first point of the climb that is near. */
    static Iterate from(Iterate start, LogDensity density) {
        double near = Policy.NEAR * start.position().length;
        Ascent ascent = new Ascent(density, start, Policy.LOOK_AHEAD / 2, 1e-3);
        Deque<Iterate> path = new ArrayDeque<>();
        path.add(start);
        for (int step = 0;
                step < Policy.LONGEST_APPROACH
                        && path.size() <= Policy.LOOK_AHEAD
                        && ascent.step().length() > 0;
                step++) {
            path.add(ascent.current());
            while (ascent.current().logDensity() - path.getFirst().logDensity() > near) {
                path.removeFirst();
            }
        }
        return path.getFirst();
    }
}
