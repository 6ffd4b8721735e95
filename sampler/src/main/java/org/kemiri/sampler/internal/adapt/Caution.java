package org.kemiri.sampler.internal.adapt;

import org.kemiri.sampler.internal.hamiltonian.Move;
import org.kemiri.sampler.internal.hamiltonian.Trajectory;

/**
 * How far the posterior is from the normal that the metric describes, and what follows for the sampler. A near-normal
 * posterior gets bold steps and short trajectories. One with funnels or curved ridges gets smaller steps, because a
 * good metric allows a step that suits the bulk and is unstable in the tails.
 */
final class Caution {
    /** Under a fitted metric, only a posterior with no stiff corner and few dimensions allows longer steps. */
    static final double EASY_STEP_SIZE = 0.6;

    private static final int MEMORY = 400;

    private final TunerSettings settings;
    private int observed;
    /** The recent share of trajectories with a large energy error. */
    private double roughness;

    private Misfit misfit = Misfit.UNKNOWN;

    Caution(TunerSettings settings) {
        this.settings = settings;
    }

    void observe(Move move) {
        double large = move.rough() ? 1 : 0;
        observed = Math.min(MEMORY, observed + 1);
        roughness += (large - roughness) / (observed + 30);
    }

    void judge(Misfit latest) {
        misfit = latest;
    }

    Misfit misfit() {
        return misfit;
    }

    /** Whether the posterior has shown signs of hard geometry. */
    boolean isWary() {
        return wariness() > 0.3;
    }

    private double wariness() {
        return Math.min(0.7, 15 * roughness + 0.1 * Math.max(0, misfit.largest() - 3));
    }

    /** The user's rate as given. Otherwise from 0.8 to 0.94. */
    double targetAccept() {
        double rise = settings.targetAcceptGiven ? 0 : wariness();
        return settings.targetAccept + rise * (1 - settings.targetAccept);
    }

    /** For {@link Trajectory#setSlack}. Where some direction is slow, trajectories must run their full length. */
    double slack() {
        return 0.4 * share((1.5 - misfit.largest()) / 0.9);
    }

    /**
     * For {@link Trajectory#setEscapeBar}: an unexplained distance of one standard deviation with both ends at a typical
     * speed, or more where the misfit makes that usual.
     */
    double escapeBar() {
        return Math.max(2, misfit.total());
    }

    /** For {@link Trajectory#setShortestTime}. In few dimensions a slow coordinate delays the U-turn by itself. */
    double shortestTime(int dimension) {
        return dimension <= 32 || misfit.largest() < 2 ? 0 : 3 * Math.sqrt(Math.min(misfit.largest(), 4));
    }

    /** The share of iterations that take much smaller steps, to free a chain that is stuck in a stiff corner. */
    double smallStepRate() {
        return settings.jitter == 0 ? 0 : 0.12 * share((misfit.largest() - 1) / 4);
    }

    private static double share(double value) {
        return Math.max(0, Math.min(1, value));
    }
}
