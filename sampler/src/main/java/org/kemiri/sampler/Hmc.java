package org.kemiri.sampler;

import org.jspecify.annotations.Nullable;
import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.internal.hamiltonian.Dynamics;
import org.kemiri.sampler.internal.hamiltonian.Refinement;
import org.kemiri.sampler.internal.hamiltonian.StaticTrajectory;
import org.kemiri.sampler.internal.hamiltonian.Trajectory;
import org.kemiri.sampler.parts.StoppingRule;

/** Hamiltonian Monte Carlo with trajectories of a set length. Immutable. */
public final class Hmc extends HamiltonianSampler<Hmc> {
    /** 0 when the length is a time. */
    final int steps;

    final double time;

    private Hmc(HamiltonianSettings settings, int steps, double time) {
        super(settings);
        this.steps = steps;
        this.time = time;
    }

    /** Sets the length of a trajectory in leapfrog steps. */
    public static Hmc ofSteps(int steps) {
        return new Hmc(new HamiltonianSettings(), Require.atLeast(1, steps, "the number of steps"), 0);
    }

    /**
     * As many steps as fit in {@code time}, from 1 to 65,536. Under a metric that fits a normal target, pi / 2 gives
     * independent draws, and 2 pi returns to the start.
     */
    public static Hmc ofTime(double time) {
        return new Hmc(new HamiltonianSettings(), 0, Require.positive(time, "the integration time"));
    }

    @Override
    Hmc with(HamiltonianSettings changed) {
        return new Hmc(changed, steps, time);
    }

    @Override
    Trajectory newTrajectory(Dynamics dynamics, int dimension, StoppingRule rule, @Nullable Refinement refinement) {
        return new StaticTrajectory(dynamics, dimension, steps, time);
    }
}
