package org.kemiri.sampler.internal.hamiltonian;

/** A way along Hamiltonian dynamics, with a record of its latest run. */
public abstract sealed class Move permits Trajectory, QuarterTurn, Leap {
    private static final double DIVERGENT_ENERGY_ERROR = 1000;
    /** At an acceptance rate of 0.8, under 1% of a normal's trajectories pass this error; a funnel's do ten times as often. */
    private static final double LARGE_ENERGY_ERROR = 6;

    final Dynamics dynamics;
    int steps;
    boolean divergent;
    boolean moved;
    boolean rough;
    /** Of a path whose end is accepted or rejected. */
    private double endError;

    Move(Dynamics dynamics) {
        this.dynamics = dynamics;
    }

    /** Whether an energy error was large but finite. A wall, which no step size would help with, does not count. */
    public final boolean rough() {
        return rough;
    }

    public final int steps() {
        return steps;
    }

    public final boolean divergent() {
        return divergent;
    }

    public final boolean moved() {
        return moved;
    }

    /** The mean of min(1, exp(-energy error)). */
    public double acceptStat() {
        return Math.min(1, Math.exp(-endError));
    }

    /** The mean of 2 / (1 + exp|energy error|): in equilibrium it has the same expectation, and less noise. */
    public double symmetricAcceptStat() {
        return 2 / (1 + Math.exp(Math.abs(endError)));
    }

    /** Notes an energy error, and says whether it is a divergence. */
    final boolean diverges(double energyError) {
        if (energyError > LARGE_ENERGY_ERROR && energyError < Double.POSITIVE_INFINITY) {
            rough = true;
        }
        return !(energyError <= DIVERGENT_ENERGY_ERROR && energyError > Double.NEGATIVE_INFINITY);
    }

    /** Accepts or rejects the end of a path, and records the whole run by it. */
    final boolean accepts(double energyError) {
        rough = false;
        divergent = diverges(energyError);
        endError = divergent ? Double.POSITIVE_INFINITY : energyError;
        double uniform = dynamics.rng.nextDouble();
        // The first bound settles most cases without an exponential.
        moved = uniform < 1 - endError || uniform < Math.exp(-endError);
        return moved;
    }
}
