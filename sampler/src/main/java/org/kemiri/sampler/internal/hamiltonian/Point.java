package org.kemiri.sampler.internal.hamiltonian;

/** A point of phase space. Keeping S times the gradient lets a leapfrog step make do with one product with S. */
public final class Point {
    public final double[] position;
    public final double[] gradient;
    final double[] momentum;
    /** S times the momentum. */
    final double[] velocity;
    /** S times the gradient, if {@link #accelerated}. */
    final double[] acceleration;

    boolean accelerated;

    public double logDensity;
    double kineticEnergy;

    /** The potential energy under the normal that the metric describes, or NaN if that is not known. */
    double normalEnergy = Double.NaN;

    public Point(int dimension) {
        position = new double[dimension];
        gradient = new double[dimension];
        momentum = new double[dimension];
        velocity = new double[dimension];
        acceleration = new double[dimension];
    }

    /** Drops what was worked out from the position and the metric. */
    void forgetMetric() {
        accelerated = false;
        normalEnergy = Double.NaN;
    }

    /** Undoes the effect of trial momenta on the energy that the iteration reports. */
    public void restoreEnergy(double energy) {
        kineticEnergy = energy + logDensity;
    }

    public double energy() {
        return kineticEnergy - logDensity;
    }
}
