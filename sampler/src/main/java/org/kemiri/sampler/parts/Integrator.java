package org.kemiri.sampler.parts;

/** One step along Hamiltonian dynamics. It is exact if its kicks and drifts read the same backwards. */
@FunctionalInterface
public interface Integrator {
    /** The two halves of the dynamics, each of which can be followed exactly. */
    interface Flow {
        /** Moves the momentum along the gradient. */
        void kick(double time);

        /** Moves the position along the velocity, which costs a gradient. */
        void drift(double time);
    }

    /** The leapfrog is {@code kick(size / 2); drift(size); kick(size / 2)}. The size is negative backwards in time. */
    void step(Flow flow, double size);
}
