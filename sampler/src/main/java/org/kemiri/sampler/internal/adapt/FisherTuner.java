package org.kemiri.sampler.internal.adapt;

import org.jspecify.annotations.Nullable;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.hamiltonian.Leap;
import org.kemiri.sampler.internal.hamiltonian.Point;
import org.kemiri.sampler.parts.Metric;
import org.kemiri.sampler.parts.Tuner;

/**
 * The default warm-up. After its {@link Approach}, the chain starts hot and cools over the first third. The metric is
 * refitted at growing intervals to the later half of the draws. Where none fits, the coordinates change, and in the
 * last fifth only the step size moves. A chain that has not settled by then takes half as long again.
 */
public final class FisherTuner implements Tuner {
    private final TunerSettings settings;
    private final TunedChain chain;
    private final Task task;
    private final DualAveraging stepSizes;
    private final History history;
    private final FisherFit fit;
    private final @Nullable Reshaper reshaper;
    private final int early;
    private final int firstFit;
    private final double startTemperature;

    private Misfit misfit = Misfit.UNKNOWN;
    private boolean mayLeap;
    private @Nullable Pilot pilot;
    private int length;
    private int lastFit;
    private int nextFit;
    private int retunedAt;
    private int iteration;
    private double highestLogDensity = Double.NEGATIVE_INFINITY;

    // The log step sizes since the latest fit.

    private double logStepSum;
    private int logStepCount;

    public FisherTuner(TunerSettings settings, TunedChain chain, Task task) {
        this.settings = settings;
        this.chain = chain;
        this.task = task;
        int dimension = task.dimension();
        stepSizes = new DualAveraging(settings);
        history = new History(Math.min(200 + 4 * dimension, Math.max(40, Policy.NUMBERS_HELD / dimension)));
        fit = new FisherFit(dimension, settings.metric, task.gradientCost());
        reshaper = settings.rescales() ? new Reshaper(chain, history, fit, task.variables()) : null;
        mayLeap = chain.quarterTurns.arePossible() && dimension <= Policy.MOST_DIMENSIONS_FOR_LEAPS;
        length = task.length();
        lastFit = settings.metric == MetricForm.UNIT ? 0 : length - Math.max(length / 5, Math.min(length / 4, 50));
        // A given metric is better than any fitted to a handful of draws, and its chain is no blind start.
        early = task.informed() ? 0 : Math.min(Policy.LONGEST_EARLY_PHASE, (int) (0.35 * length));
        firstFit = task.informed() ? Math.max(Policy.FIRST_FIT, 2 * lastFit / 3) : Policy.FIRST_FIT;
        // Leaps reach other modes too, and without stranding a chain in a heavy tail.
        startTemperature =
                mayLeap || early < 2 * Policy.FIRST_FIT ? 1 : Math.min(Policy.HOTTEST, 1 + 2 * Policy.HEAT / dimension);
        nextFit = firstFit;
    }

    /** @param informed whether the chain is given its first metric */
    public static int defaultLength(int dimension, boolean informed) {
        return (dimension <= Policy.MANY_DIMENSIONS ? Policy.LENGTH : Policy.LENGTH_FOR_MANY) / (informed ? 2 : 1);
    }

    @Override
    public int iterate() {
        if (pilot != null && pilot.isRunning()) {
            return pilot.iterate();
        }
        if (iteration == 0) {
            Approach.move(chain);
            if (!task.informed()) {
                shortenFirstStep();
            }
            restartStepSize();
        }
        boolean watched = iteration < Policy.CLOSELY_WATCHED || iteration % 4 == 0 || !chain.quarterTurns.areRunning();
        if (iteration < early) {
            chain.transition(Policy.EARLY_DEPTH, temperature());
            learnStepSize(chain.acceptStat());
        } else if (watched) {
            chain.transition();
            learn(true);
        } else {
            chain.coast();
            learn(false);
        }
        iteration++;
        Point moved = chain.newPoint();
        if (watched && moved != null) {
            history.add(moved);
        }
        if (iteration == nextFit && iteration <= lastFit) {
            refit();
        } else if (iteration == retunedAt) {
            chain.quarterTurns.resume(Math.exp(meanLogStep()));
        }
        return iteration == length ? finishOrExtend() : 0;
    }

    /**
     * A unit step under a steep gradient lands thousands of units away. It teaches nothing, and makes a compiled model build
     * its code for extreme cases, which costs a short fit up to a fifth of its time.
     */
    private void shortenFirstStep() {
        chain.nominalStepSize = Math.min(chain.nominalStepSize, 1 / Math.sqrt(Vectors.norm(chain.state().gradient)));
    }

    /** A heated heavy tail has no end, so a chain that has spent its heat is left cold until it comes back. */
    private double temperature() {
        highestLogDensity = Math.max(highestLogDensity, chain.logDensity());
        double fall = highestLogDensity - chain.logDensity();
        return fall > Policy.LONGEST_HEATED_FALL + task.dimension() / 2.0
                ? 1
                : Math.pow(startTemperature, 1 - (double) iteration / early);
    }

    private void learn(boolean watched) {
        if (chain.ranTrajectory) {
            learnStepSize(chain.trajectory.symmetricAcceptStat());
        }
        if (watched && chain.tookTurn) {
            chain.quarterTurns.learn(chain.turn.symmetricAcceptStat());
        }
        if (chain.divergent()) {
            // NUTS keeps the part of its path before a wall, where a turn loses it all.
            chain.quarterTurns.abandon();
        }
        if (chain.leap != null && chain.leap.metWall()) {
            mayLeap = false;
            chain.leap = null;
        }
        if (pilot != null) {
            pilot.observe();
        }
    }

    private void learnStepSize(double acceptStat) {
        chain.nominalStepSize = stepSizes.update(settings.targetAccept, acceptStat);
        logStepSum += stepSizes.logStep();
        logStepCount++;
    }

    private double meanLogStep() {
        return logStepCount == 0 ? stepSizes.logStep() : logStepSum / logStepCount;
    }

    private void restartStepSize() {
        chain.searchStepSize();
        stepSizes.restart(chain.nominalStepSize);
    }

    private void refit() {
        boolean reshaped = history.added() >= Policy.FEWEST_DRAWS && fitMetric();
        if (reshaped || iteration == firstFit) {
            restartStepSize();
        }
        // Quarter turns leave too few NUTS iterations to go by, so the earlier ones still count: the metric barely
        // changes.
        if (reshaped || !chain.quarterTurns.prevail()) {
            logStepSum = 0;
            logStepCount = 0;
        }
        long next = iteration + Math.max(Policy.FIRST_FIT, iteration / 2L);
        nextFit = next > 0.8 * lastFit ? lastFit : (int) next;
    }

    /** Returns whether the coordinates have changed too. */
    private boolean fitMetric() {
        int count = Math.max(history.added() / 2, Policy.FEWEST_DRAWS);
        // The history changes these in place along with the coordinates.
        double[][] positions = history.positions(Math.min(count, history.held()));
        double[][] gradients = history.gradients(positions.length);

        Metric previous = chain.metric();
        chain.setMetric(fit.fit(positions, gradients));
        if (iteration < early) {
            return false;
        }
        misfit = Misfit.of(chain.metric(), positions, gradients);
        boolean reshaped = false;
        while (reshaper != null && reshaper.reshape(misfit, positions, gradients, iteration == lastFit)) {
            reshaped = true;
            chain.setMetric(fit.fit(positions, gradients));
            misfit = Misfit.of(chain.metric(), positions, gradients);
        }
        chain.uTurn.setSlack(misfit.slack());
        chain.uTurn.setEscapeBar(misfit.escapeBar());
        chain.leap = mayLeap ? new Leap(chain.dynamics, misfit.centre(), Policy.REACH, Policy.LEAP_RATE) : null;
        pilot = task.mayThin() && task.mayGrow() && !misfit.isNearlyNormal() ? new Pilot(chain, misfit) : null;
        QuarterTurns turns = chain.quarterTurns;

        turns.pause(misfit);
        if (reshaped
                || (task.informed()
                        && iteration == firstFit
                        && !Misfit.of(previous, positions, gradients).isNearlyNormal())) {
            retunedAt = iteration + Policy.RETUNING;
        } else {
            turns.resume(Math.exp(meanLogStep()));
        }
        return reshaped;
    }

    private int finishOrExtend() {
        boolean unsettled = 2 * history.sinceArrival() < history.held();
        if (task.mayGrow() && unsettled && length < Policy.NO_GROWTH_PAST) {
            int extra = length / 2;
            length += extra;
            lastFit = lastFit == 0 ? 0 : length - length / 4;
            nextFit = lastFit;
            return extra;
        }
        chain.nominalStepSize = Math.exp(meanLogStep());
        chain.uTurn.setShortestTime(misfit.shortestTime());
        chain.quarterTurns.resume(chain.nominalStepSize);
        return pilot == null ? 0 : pilot.start();
    }
}
