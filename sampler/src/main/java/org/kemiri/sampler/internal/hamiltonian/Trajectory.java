package org.kemiri.sampler.internal.hamiltonian;

import org.jspecify.annotations.Nullable;

/** A rule for getting from one draw to the next, which holds the chain's state. */
public abstract sealed class Trajectory extends Move permits NutsTrajectory, StaticTrajectory {
    int depth;

    /** The point with no density at which the latest run diverged, if it did. */
    @Nullable
    Point wall;

    Trajectory(Dynamics dynamics) {
        super(dynamics);
    }

    /**
     * Moves {@link #current}, whose momentum has just been drawn.
     *
     * @param stepSize the size of each step
     * @param nominalStepSize the same before jitter
     * @param depthLimit at most 2 to this power steps are taken, if that is fewer than the trajectory's own limit
     * @param bulk what NUTS may not draw from. It does not contain the current point
     */
    public abstract void run(double stepSize, double nominalStepSize, int depthLimit, Bulk bulk);

    /** The chain's state. Which object that is changes with each run. */
    public abstract Point current();

    /** Keeps the object. */
    abstract void setCurrent(Point point);

    public abstract boolean saturated();

    public final int depth() {
        return depth;
    }

    /** Null unless the latest run was going well until it met a point with no density. The next run may change it. */
    public final @Nullable Point wall() {
        return divergent && !rough ? wall : null;
    }
}
