package org.kemiri.sampler.internal.hamiltonian;

import org.kemiri.sampler.parts.PhasePoint;

/** A point of phase space. Keeping S times the gradient lets a leapfrog step make do with one product with S. */
public final class Point implements PhasePoint {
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

    void copy(Point other) {
        int length = position.length;
        System.arraycopy(other.position, 0, position, 0, length);
        System.arraycopy(other.gradient, 0, gradient, 0, length);
        System.arraycopy(other.momentum, 0, momentum, 0, length);
        System.arraycopy(other.velocity, 0, velocity, 0, length);
        System.arraycopy(other.acceleration, 0, acceleration, 0, length);
        logDensity = other.logDensity;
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

    @Override
    public double energy() {
        return kineticEnergy - logDensity;
    }

    @Override
    public double[] position() {
        return position;
    }

    @Override
    public double[] momentum() {
        return momentum;
    }

    @Override
    public double[] velocity() {
        return velocity;
    }

    @Override
    public double[] gradient() {
        return gradient;
    }

    @Override
    public double logDensity() {
        return logDensity;
    }

    @Override
    public double kineticEnergy() {
        return kineticEnergy;
    }
}
