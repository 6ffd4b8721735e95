package org.kemiri.sampler.internal.hamiltonian;

import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.parts.Metric;

/**
 * The points of phase space whose orbit, were the posterior the normal that the metric describes, would stay out of
 * the tails in every direction. To run NUTS only from outside it is exact as long as NUTS then draws only among the
 * points outside it.
 */
public final class Bulk {
    public static final Bulk EMPTY = new Bulk(new double[0], 0);

    private final double[] centre;
    private final double squaredReach;
    private final double[] offset;

    /**
     * Keeps the array.
     *
     * @param reach where the tails begin, in standard deviations
     */
    public Bulk(double[] centre, double reach) {
        this.centre = centre;
        squaredReach = reach * reach;
        offset = new double[centre.length];
    }

    /** The normal's. Do not change the array. */
    public double[] centre() {
        return centre;
    }

    /**
     * In standard coordinates an orbit is the ellipse z cos t + w sin t, and the square of its longer semi-axis is the
     * larger eigenvalue of the matrix of products of z and w.
     */
    boolean contains(Point point, Metric metric) {
        double speedRoom = squaredReach - 2 * point.kineticEnergy;
        if (!(speedRoom > 0)) {
            return false;
        }
        Vectors.addScaled(offset, point.position, -1, centre);
        double product = Vectors.dot(offset, point.momentum);
        return (squaredReach - 2 * metric.kineticEnergy(offset)) * speedRoom > product * product;
    }
}
