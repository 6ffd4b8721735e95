package org.kemiri.sampler.internal.hamiltonian;

/**
 * The points of phase space whose orbit, were the posterior normal, would stay out of every coordinate's tails. To run
 * NUTS only from outside it is exact as long as NUTS then draws only among the points outside it.
 */
public final class Bulk {
    public static final Bulk EMPTY = new Bulk(new double[0], new double[0]);

    private final double[] centre;
    private final double[] squaredReaches;

    /** Keeps the arrays. */
    public Bulk(double[] centre, double[] squaredReaches) {
        this.centre = centre;
        this.squaredReaches = squaredReaches;
    }

    /** The normal's. Do not change the array. */
    public double[] centre() {
        return centre;
    }

    /** It gathers sign bits, since a branch for each coordinate would be mispredicted. */
    boolean contains(double[] position, double[] velocity) {
        long signs = centre.length > 0 ? -1 : 0;
        for (int i = 0; i < centre.length; i++) {
            double offset = position[i] - centre[i];
            signs &= Double.doubleToRawLongBits(offset * offset + velocity[i] * velocity[i] - squaredReaches[i]);
        }
        return signs < 0;
    }
}
