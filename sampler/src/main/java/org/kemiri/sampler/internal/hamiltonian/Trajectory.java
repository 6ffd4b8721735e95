package org.kemiri.sampler.internal.hamiltonian;

/** A rule for getting from one draw to the next, which holds the chain's state. */
public abstract sealed class Trajectory extends Move permits NutsTrajectory, StaticTrajectory {
    boolean metricFitted;
    double escapeBar = Double.POSITIVE_INFINITY;
    double slack;
    double shortestTime;
    int depth;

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

    /**
     * Lets NUTS stop once an end moves away from the other at under this share of its full speed, rather than when it
     * turns back. On a normal, a trajectory that runs on to its U-turn gives draws that mirror each other, which
     * is wasted effort for variances and quantiles.
     */
    public final void setSlack(double slack) {
        this.slack = slack;
    }

    /** Says that orbits take a time of about 2 pi, which lets NUTS skip the U-turn tests that almost never fail. */
    public final void setMetricFitted(boolean fitted) {
        metricFitted = fitted;
    }

    /** Makes NUTS run on past a U-turn while it escapes from the metric's normal by more than this. */
    public final void setEscapeBar(double bar) {
        escapeBar = bar;
    }

    /**
     * Makes NUTS ignore U-turns within this much integration time. Among many fast coordinates, the U-turn comes
     * before a few slow ones have moved far.
     */
    public final void setShortestTime(double time) {
        shortestTime = time;
    }

    public final int depth() {
        return depth;
    }
}
