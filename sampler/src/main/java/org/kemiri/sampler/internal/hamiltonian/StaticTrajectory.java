package org.kemiri.sampler.internal.hamiltonian;

/** Plain Hamiltonian Monte Carlo: a set number of steps, whose end is accepted or rejected. */
public final class StaticTrajectory extends Trajectory {
    /** Against a wall no step is small enough, so adaptation would shrink it, and lengthen the path, without end. */
    private static final int MOST_STEPS = 1 << 16;

    private final int fixedSteps;
    private final double time;
    private Point current;
    private Point proposal;

    /** Takes {@code fixedSteps} steps or, if that is 0, as many as fit in {@code time}. */
    public StaticTrajectory(Dynamics dynamics, int dimension, int fixedSteps, double time) {
        super(dynamics);
        this.fixedSteps = fixedSteps;
        this.time = time;
        current = new Point(dimension);
        proposal = new Point(dimension);
    }

    @Override
    public Point current() {
        return current;
    }

    @Override
    void setCurrent(Point point) {
        current = point;
    }

    @Override
    public boolean saturated() {
        return false;
    }

    @Override
    public void run(double stepSize, double nominalStepSize, int depthLimit, Bulk bulk) {
        int length = fixedSteps > 0 ? fixedSteps : (int) Math.max(1, Math.min(MOST_STEPS, time / nominalStepSize));
        length = Math.min(length, 1 << depthLimit);
        double energyError = 0;
        // A large but finite error must not end the path early: the reverse path might not see it.
        for (steps = 0; steps < length && Double.isFinite(energyError); steps++) {
            dynamics.step(steps == 0 ? current : proposal, proposal, stepSize);
            energyError = dynamics.energyError(proposal, current.energy());
        }
        if (accepts(energyError)) {
            Point previous = current;
            current = proposal;
            proposal = previous;
        }
    }
}
