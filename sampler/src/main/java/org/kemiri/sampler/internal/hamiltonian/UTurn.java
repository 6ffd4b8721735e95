package org.kemiri.sampler.internal.hamiltonian;

import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.parts.PhasePoint;
import org.kemiri.sampler.parts.StoppingRule;

/** The built-in stopping rule: either end has stopped moving away from the other. Warm-up may adjust it in three ways. */
public final class UTurn implements StoppingRule {
    private final double[] distance;
    private double slack;
    private double shortestTime;
    private double escapeBar = Double.POSITIVE_INFINITY;

    public UTurn(int dimension) {
        distance = new double[dimension];
    }

    /**
     * Stops once an end moves away from the other at under this share of its full speed, rather than when it turns back.
     * On a normal, a trajectory that runs on to its U-turn gives draws that mirror each other, which is wasted effort for
     * variances and quantiles.
     */
    public void setSlack(double slack) {
        this.slack = slack;
    }

    /** Ignores U-turns within this time. Among many fast coordinates, one comes before a few slow ones have moved far. */
    public void setShortestTime(double time) {
        shortestTime = time;
    }

    /** Runs on past a U-turn while the path escapes from the metric's normal by more than this. */
    public void setEscapeBar(double bar) {
        escapeBar = bar;
    }

    @Override
    public boolean stops(PhasePoint earlier, PhasePoint later, double time) {
        if (time < shortestTime) {
            return false;
        }
        Vectors.addScaled(distance, later.position(), -1, earlier.position());
        return !(parts(earlier, time) && parts(later, time))
                && !(escapeBar < Double.POSITIVE_INFINITY && escape((Point) earlier, (Point) later) > escapeBar);
    }

    private boolean parts(PhasePoint end, double time) {
        return Vectors.dot(distance, end.momentum()) > 2 * slack * time * end.kineticEnergy();
    }

    /**
     * How fast the ends part along the share of their distance that the metric's normal does not explain. On that normal
     * x + S g is constant. Without this, a path that has found a wide tail or crossed to another mode is cut short by the
     * other coordinates' U-turn.
     */
    private double escape(Point earlier, Point later) {
        double sum = 0;
        for (int i = 0; i < distance.length; i++) {
            double unexplained = distance[i] + later.acceleration[i] - earlier.acceleration[i];
            sum += unexplained * (earlier.momentum[i] + later.momentum[i]);
        }
        return sum;
    }
}
