package org.kemiri.sampler;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.internal.hamiltonian.Dynamics;
import org.kemiri.sampler.internal.hamiltonian.NutsTrajectory;
import org.kemiri.sampler.internal.hamiltonian.Refinement;
import org.kemiri.sampler.internal.hamiltonian.Trajectory;
import org.kemiri.sampler.parts.StoppingRule;

/** The no-U-turn sampler, which picks the length of each trajectory itself. Immutable. */
public final class Nuts extends HamiltonianSampler<Nuts> {
    /** The largest value that {@link #withMaxDepth} takes. */
    public static final int DEEPEST = NutsTrajectory.DEEPEST;

    private static final Nuts DEFAULTS = new Nuts(new HamiltonianSettings(), 10);

    private final int maxDepth;

    private Nuts(HamiltonianSettings settings, int maxDepth) {
        super(settings);
        this.maxDepth = maxDepth;
    }

    /** Fisher adaptation with an automatic metric and coordinates, and a depth limit of 10. */
    public static Nuts defaults() {
        return DEFAULTS;
    }

    /** NUTS {@linkplain #withStanDefaults as CmdStan runs it}. */
    public static Nuts stan() {
        return DEFAULTS.withStanDefaults();
    }

    /** A trajectory takes fewer than 2 to the power {@code depth} steps. */
    public Nuts withMaxDepth(int depth) {
        if (depth < 1 || depth > DEEPEST) {
            throw Require.refusal("the maximum tree depth", "from 1 to " + DEEPEST, depth);
        }
        return new Nuts(settings, depth);
    }

    /**
     * Whether Fisher adaptation may replace most trajectories by a few steps that go a quarter of the way round the
     * orbit. It does so by default, where it finds the posterior roughly normal.
     */
    public Nuts withQuarterTurns(boolean allowed) {
        return change(copy -> copy.quarterTurns = allowed);
    }

    /** Replaces the test for a U-turn. Chains share it. */
    public Nuts withStoppingRule(StoppingRule rule) {
        return change(copy -> copy.stoppingRule = rule);
    }

    public int maxDepth() {
        return maxDepth;
    }

    @Override
    Nuts with(HamiltonianSettings changed) {
        return new Nuts(changed, maxDepth);
    }

    @Override
    Trajectory newTrajectory(Dynamics dynamics, int dimension, StoppingRule rule, @Nullable Refinement refinement) {
        return new NutsTrajectory(
                dynamics, dimension, maxDepth, Objects.requireNonNullElse(settings.stoppingRule, rule), refinement);
    }
}
