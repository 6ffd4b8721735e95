package org.kemiri.sampler.internal.adapt;

import org.kemiri.sampler.Kernel;
import org.kemiri.sampler.MetricKind;
import org.kemiri.sampler.internal.hamiltonian.NutsTrajectory;
import org.kemiri.sampler.internal.hamiltonian.Trajectory;

/** The default warm-up. */
public final class FisherTuner implements Tuner {
    static double P(String n, double d) {
        return Double.parseDouble(System.getProperty(n, "" + d));
    }

    private static final int FEWEST_DRAWS = 5;
    private static final int FIRST_WINDOW = 10;
    private static final int EARLY_DEPTH = 6;

    private final DualAveraging stepSizes;
    private final History history;
    private final FisherFit fit;
    private final int length;
    private final int early;
    private final int frozen;
    private int nextFit = FIRST_WINDOW;
    private int iteration;

    FisherTuner(Settings settings, Kernel.Setup setup) {
        int dimension = setup.position().length;
        stepSizes = new DualAveraging(settings);
        history = new History(Math.min(200 + 4 * dimension, Math.max(40, (1 << 22) / dimension)));
        fit = new FisherFit(dimension, settings.metric, setup.gradientCost());
        length = setup.warmup();
        early = Math.min(100, (int) (0.3 * length));
        frozen = settings.metric == MetricKind.UNIT ? 0 : (int) (0.85 * length);
    }

    public static int defaultLength(int dimension) {
        return 300;
    }

    @Override
    public int iterate(HamiltonianKernel kernel) {
        if (iteration == 0) {
            kernel.searchStepSize();
            stepSizes.restart(kernel.nominalStepSize);
        }
        kernel.transition(iteration < early ? EARLY_DEPTH : NutsTrajectory.DEEPEST);
        iteration++;
        Trajectory trajectory = kernel.trajectory;
        kernel.nominalStepSize =
                stepSizes.update(iteration <= early ? trajectory.acceptStat() : trajectory.symmetricAcceptStat());
        if (iteration <= frozen) {
            if (trajectory.moved()) {
                history.add(trajectory.current());
            }
            if (iteration == nextFit) {
                refit(kernel);
                nextFit += Math.max(FIRST_WINDOW, iteration / 2);
                nextFit = nextFit > 0.8 * frozen ? frozen : nextFit;
            }
        }
        if (iteration == length) {
            kernel.nominalStepSize = stepSizes.average(kernel.nominalStepSize);
        }
        return 0;
    }

    private void refit(HamiltonianKernel kernel) {
        int count = Math.max(Math.min(history.sinceArrival(), history.added() * 3 / 4), history.added() / 3);
        count = Math.min(history.held(), Math.max(count, FEWEST_DRAWS));
        if (count >= FEWEST_DRAWS) {
            kernel.setMetric(fit.fit(history.positions(count), history.gradients(count)));
            if (iteration <= FIRST_WINDOW) {
                kernel.searchStepSize();
                stepSizes.restart(kernel.nominalStepSize);
            }
        }
    }
}
