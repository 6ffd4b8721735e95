package org.kemiri.sampler;

import java.util.Optional;

/** What the latest iteration of a chain did. A sampler overrides the figures that it has. */
public interface Transition {
    /** The log density at the current position. */
    double logDensity();

    /** The mean acceptance probability of the iteration's proposals. */
    default double acceptStat() {
        return 0;
    }

    default double stepSize() {
        return 0;
    }

    default int treeDepth() {
        return 0;
    }

    /** Whether the integrator broke down, which hints at a region that the chain cannot explore. */
    default boolean divergent() {
        return false;
    }

    /** For a divergence: the point with no density at which the path ended, if it was going well until then. */
    default Optional<double[]> wall() {
        return Optional.empty();
    }

    /** Whether the trajectory reached the limit on its length. */
    default boolean saturated() {
        return false;
    }

    /** The Hamiltonian at the current position, or NaN if there is none. */
    default double energy() {
        return Double.NaN;
    }
}
