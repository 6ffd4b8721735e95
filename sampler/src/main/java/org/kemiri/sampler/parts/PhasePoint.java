package org.kemiri.sampler.parts;

/** A position and a momentum, in the coordinates in which the chain moves. The arrays are reused: only read them. */
public interface PhasePoint {
    double[] position();

    double[] momentum();

    /** The inverse metric times the momentum. */
    double[] velocity();

    double[] gradient();

    double logDensity();

    double kineticEnergy();

    default double energy() {
        return kineticEnergy() - logDensity();
    }
}
