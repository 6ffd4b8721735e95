package org.kemiri.sampler.internal.adapt;

import java.util.random.RandomGenerator;
import org.kemiri.sampler.internal.hamiltonian.Bulk;
import org.kemiri.sampler.internal.hamiltonian.QuarterTurn;

/**
 * When a chain takes a {@linkplain QuarterTurn quarter turn}, and in how many steps.
 * On a nearly normal posterior one or two steps give a nearly independent draw.
 */
final class QuarterTurns {
    private final double targetAccept;
    private final int mostSteps;
    private Misfit misfit = Misfit.UNKNOWN;
    private Bulk bulk = Bulk.EMPTY;
    private double rate;
    /** Each turn rounds this up or down at random, so the acceptance rate is continuous in it. */
    private double meanSteps;

    private int observed;
    private boolean abandoned;

    /** None are taken if {@code mostSteps} is 0. */
    QuarterTurns(TunerSettings settings, int dimension, int mostSteps) {
        targetAccept = settings.targetAccept;
        this.mostSteps = Math.min(mostSteps, QuarterTurn.MOST_STEPS);
        // Without correlations in the metric, a slow direction may hide among many coordinates that each fit well.
        abandoned = mostSteps == 0
                || !settings.quarterTurns
                || settings.metric == MetricForm.DIAGONAL
                || dimension > Policy.MOST_DIMENSIONS_FOR_TURNS;
    }

    boolean arePossible() {
        return !abandoned;
    }

    /** Stops them until {@link #resume}. */
    void pause(Misfit latest) {
        misfit = latest;
        rate = 0;
    }

    /** Stops them for good. */
    void abandon() {
        abandoned = true;
        pause(misfit);
    }

    /** @param stepSize the one that suits NUTS, which takes about pi / {@code stepSize} steps */
    void resume(double stepSize) {
        if (observed == 0) {
            meanSteps = Math.max(1, Math.PI / 2 / stepSize);
        } else if (meanSteps > Math.min(mostSteps, 2 * Math.PI / stepSize)) {
            // NUTS is cheaper, as at a jump in the density, which no step size crosses.
            abandon();
        }
        if (abandoned || !misfit.isUnder(Policy.LARGEST_MISFIT_FOR_TURNS)) {
            return;
        }
        rate = Policy.TURN_RATE;
        bulk = new Bulk(misfit.centre(), Policy.REACH);
    }

    Bulk bulk() {
        return bulk;
    }

    boolean areRunning() {
        return rate > 0;
    }

    /** Whether they are running on a nearly normal posterior, and so leave NUTS few iterations. */
    boolean prevail() {
        return areRunning() && misfit.isNearlyNormal();
    }

    /** The steps of the next iteration's turn, or 0 if it has none. */
    int next(RandomGenerator rng) {
        if (rate == 0) {
            return 0;
        }
        double uniform = rng.nextDouble();
        return uniform < rate ? Math.min(mostSteps, (int) (meanSteps + uniform / rate)) : 0;
    }

    /** A Robbins-Monro step.  */
    void learn(double acceptStat) {
        double excessRejection = Math.min(8, (1 - acceptStat) / (1 - targetAccept) - 1);
        meanSteps = Math.max(1, meanSteps * (1 + excessRejection / (++observed + 20)));
    }
}
