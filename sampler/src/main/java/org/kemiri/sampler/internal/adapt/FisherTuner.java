package org.kemiri.sampler.internal.adapt;

import org.kemiri.sampler.internal.hamiltonian.Metric;
import org.kemiri.sampler.internal.hamiltonian.NutsTrajectory;
import org.kemiri.sampler.internal.hamiltonian.Point;

/**
 * The default warm-up. After its {@link Approach}, the chain starts hot and cools over the first third, which shakes it out of shallow modes. The
 * metric is refitted at growing intervals to the draws made since the chain arrived, and in the last fifth only the
 * step size moves. A chain that has not settled by then takes half as long again.
 */
public final class FisherTuner implements Tuner {
    private static final int FIRST_FIT = 10;
    private static final int FEWEST_DRAWS = 5;
    private static final int LONGEST_EARLY_PHASE = 70;
    /** Long trajectories under a poor metric cost much and teach little. */
    private static final int EARLY_DEPTH = 6;

    private static final double HOTTEST = 5;
    /** Heat adds at most this much energy: with more, a hierarchical model of many parameters wanders far off. */
    private static final double HEAT = 20;

    /** A step size that moves by more than this factor over the last refit shows that the metric was still changing. */
    private static final double DRIFT = 1.3;

    /** Only NUTS tunes the step size, so when a poor metric gives way to a good one, quarter turns wait this long. */
    private static final int RETUNING = 20;

    /** After so many iterations, one quarter turn in four says enough about a nearly normal posterior. */
    private static final int CLOSELY_WATCHED = 300;

    private static final int NO_GROWTH_PAST = 1500;
    private static final int NUMBERS_HELD = 1 << 22;

    private final DualAveraging stepSizes;
    private final Caution caution;
    private final History history;
    private final FisherFit fit;
    private final boolean mayGrow;
    private final int early;
    private final int firstFit;
    private final double startTemperature;
    private int length;
    private int lastFit;
    private int nextFit;
    private int retunedAt;
    private int iteration;

    // The log step sizes since the latest fit, and their mean before it.
    private double logStepSum;
    private int logStepCount;
    private double earlierLogStep = Double.NaN;

    public FisherTuner(TunerSettings settings, Task task) {
        int dimension = task.dimension();
        stepSizes = new DualAveraging(settings);
        caution = new Caution(settings);
        history = new History(Math.min(200 + 4 * dimension, Math.max(40, NUMBERS_HELD / dimension)));
        fit = new FisherFit(dimension, settings.metric, task.gradientCost());
        mayGrow = task.mayGrow();
        length = task.length();
        early = Math.min(LONGEST_EARLY_PHASE, (int) (0.35 * length));
        lastFit = settings.metric == MetricForm.UNIT ? 0 : length - Math.max(length / 5, Math.min(length / 4, 50));
        // A given metric is better than any fitted to a handful of draws, and its chain is no blind start.
        boolean informed = task.informed();
        firstFit = informed ? Math.max(FIRST_FIT, lastFit) : FIRST_FIT;
        startTemperature = informed || early < 2 * FIRST_FIT ? 1 : Math.min(HOTTEST, 1 + 2 * HEAT / dimension);
        nextFit = firstFit;
    }

    public static int defaultLength(int dimension) {
        return dimension <= 32 ? 200 : 300;
    }

    @Override
    public int iterate(TunedChain kernel) {
        if (iteration == 0) {
            kernel.approach();
            restartStepSize(kernel);
        }
        boolean watched = iteration < CLOSELY_WATCHED || iteration % 4 == 0 || !kernel.quarterTurns.prevail();
        if (iteration < early) {
            kernel.transition(EARLY_DEPTH, Math.pow(startTemperature, 1 - (double) iteration / early));
            learnStepSize(kernel, kernel.acceptStat());
            skipShortSteps(kernel);
        } else {
            kernel.transition(NutsTrajectory.DEEPEST, 1);
            learn(kernel, watched);
        }
        iteration++;
        Point moved = kernel.newPoint();
        if (watched && moved != null) {
            history.add(moved);
        }
        if (iteration == nextFit && iteration <= lastFit) {
            refit(kernel);
        } else if (iteration == retunedAt) {
            kernel.quarterTurns.resume(Math.exp(meanLogStep()), true);
        }
        return iteration == length ? finishOrExtend(kernel) : 0;
    }

    /**
     * Young dual averaging swings the step size about. The long steps help a chain out of a shallow mode, but where the
     * going is easy the short ones only cost gradients.
     */
    private void skipShortSteps(TunedChain kernel) {
        double average = stepSizes.average(0);
        if (average > Caution.EASY_STEP_SIZE) {
            kernel.nominalStepSize = Math.max(kernel.nominalStepSize, average);
        }
    }

    private void learn(TunedChain kernel, boolean watched) {
        caution.observe(kernel.ranTrajectory ? kernel.trajectory : kernel.turn);
        if (kernel.ranTrajectory) {
            learnStepSize(kernel, kernel.trajectory.symmetricAcceptStat());
        }
        if (watched && kernel.tookTurn) {
            kernel.quarterTurns.learn(kernel.turn.symmetricAcceptStat());
        }
        if (kernel.divergent() || (kernel.tookTurn && kernel.turn.divergent())) {
            // NUTS keeps the part of its path before a wall, where a turn loses it all.
            kernel.quarterTurns.abandon();
        }
    }

    private void learnStepSize(TunedChain kernel, double acceptStat) {
        kernel.nominalStepSize = stepSizes.update(caution.targetAccept(), acceptStat);
        logStepSum += stepSizes.logStep();
        logStepCount++;
    }

    private double meanLogStep() {
        return logStepCount == 0 ? stepSizes.logStep() : logStepSum / logStepCount;
    }

    private void restartStepSize(TunedChain kernel) {
        kernel.searchStepSize();
        stepSizes.restart(kernel.nominalStepSize);
    }

    private void refit(TunedChain kernel) {
        int made = history.added();
        int count = Math.max(Math.min(history.sinceArrival(), made - made / 4), Math.max(made / 3, FEWEST_DRAWS));
        if (made >= FEWEST_DRAWS) {
            count = Math.min(count, history.held());
            double[][] positions = history.positions(count);
            double[][] gradients = history.gradients(count);
            Metric metric = fit.fit(positions, gradients, caution.misfit().noise());
            Metric previous = kernel.metric();
            kernel.setMetric(metric);
            if (iteration >= early) {
                Misfit misfit = Misfit.of(metric, positions, gradients);
                caution.judge(misfit);
                kernel.trajectory.setSlack(caution.slack());
                kernel.trajectory.setMetricFitted(true);
                kernel.trajectory.setEscapeBar(caution.escapeBar());
                QuarterTurns turns = kernel.quarterTurns;
                boolean prevailed = turns.prevail();
                turns.pause(misfit);
                if (!prevailed
                        && turns.arePossible()
                        && misfit.isNearlyNormal()
                        && !Misfit.of(previous, positions, gradients).isNearlyNormal()) {
                    retunedAt = iteration + RETUNING;
                } else {
                    turns.resume(Math.exp(meanLogStep()), true);
                }
            }
            if (iteration == firstFit) {
                restartStepSize(kernel);
            }
        }
        earlierLogStep = meanLogStep();
        // With few NUTS iterations to go by, the earlier ones still count: the metric barely changes.
        if (!kernel.quarterTurns.prevail()) {
            logStepSum = 0;
            logStepCount = 0;
        }
        // A metric that already makes the posterior look normal has little left to learn.
        long next = iteration + (kernel.quarterTurns.prevail() ? 2L * iteration : Math.max(FIRST_FIT, iteration / 2));
        nextFit = next > 0.8 * lastFit ? lastFit : (int) next;
    }

    private int finishOrExtend(TunedChain kernel) {
        double logStep = meanLogStep();
        boolean unsettled =
                Math.abs(logStep - earlierLogStep) > Math.log(DRIFT) || 2 * history.sinceArrival() < history.held();
        if (mayGrow && unsettled && length < NO_GROWTH_PAST) {
            int extra = length / 2;
            length += extra;
            lastFit = lastFit == 0 ? 0 : length - length / 4;
            nextFit = lastFit;
            return extra;
        }
        // In a funnel the step that suits depends on where the chain happens to be, so a short stretch is no guide.
        double longerView =
                caution.isWary() && !Double.isNaN(earlierLogStep) ? (logStep + earlierLogStep) / 2 : logStep;
        kernel.nominalStepSize = Math.exp(Math.min(logStep, longerView));
        kernel.trajectory.setShortestTime(caution.shortestTime(kernel.position().length));
        kernel.quarterTurns.resume(kernel.nominalStepSize, false);
        kernel.smallStepRate = caution.smallStepRate();
        return 0;
    }
}
