package org.kemiri.sampler.internal.adapt;

import java.util.Arrays;
import java.util.Optional;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.hamiltonian.DenseMetric;
import org.kemiri.sampler.internal.hamiltonian.LowRankMetric;
import org.kemiri.sampler.parts.Metric;
import org.kemiri.sampler.parts.Tunable;
import org.kemiri.sampler.parts.Tuner;

/** Stan's warm-up: the regularised covariance of each window's draws becomes the next window's inverse metric. */
public final class WindowedTuner implements Tuner {
    private static final int FEWEST_ITERATIONS_FOR_A_METRIC = 20;

    private final Tunable chain;
    private final DualAveraging stepSizes;
    private final double targetAccept;
    private final boolean dense;
    private final int dimension;
    private final int length;
    private final int windowsStart;
    private final int windowsEnd;
    private long window;
    private long windowEnd;
    private int iteration;

    private int count;
    private final double[] mean;
    private final double[] deviation;
    /** Welford's sums of squares: a matrix, or a single row for its diagonal. */
    private double[][] squares;

    public WindowedTuner(
            TunerSettings settings, Tunable chain, int length, int initBuffer, int firstWindow, int termBuffer) {
        stepSizes = new DualAveraging(settings);
        targetAccept = settings.targetAccept;
        dense = settings.metric == MetricForm.DENSE;
        this.chain = chain;
        dimension = chain.state().position().length;
        this.length = length;
        boolean fits = (long) initBuffer + firstWindow + termBuffer <= length;
        boolean learns =
                settings.metric != MetricForm.UNIT && length >= FEWEST_ITERATIONS_FOR_A_METRIC && firstWindow > 0;
        windowsStart = fits ? initBuffer : (int) (0.15 * length);
        windowsEnd = !learns ? 0 : length - (fits ? termBuffer : (int) (0.1 * length));
        window = fits ? firstWindow : windowsEnd - windowsStart;
        windowEnd = windowsStart + window;
        mean = new double[dimension];
        deviation = new double[dimension];
        squares = new double[dense ? dimension : 1][dimension];
    }

    @Override
    public int iterate() {
        if (iteration == 0) {
            chain.searchStepSize();
        }
        chain.setStepSize(stepSizes.update(targetAccept, chain.transition()));
        iteration++;
        if (iteration > windowsStart && iteration <= windowsEnd) {
            add(chain.state().position());
            if (iteration == windowEnd) {
                closeWindow();
            }
        }
        if (iteration == length) {
            chain.setStepSize(stepSizes.average(chain.nominalStepSize()));
        }
        return 0;
    }

    private void add(double[] position) {
        count++;
        for (int i = 0; i < dimension; i++) {
            deviation[i] = position[i] - mean[i];
            mean[i] += deviation[i] / count;
        }
        double weight = (count - 1.0) / count;
        for (int i = 0; i < dimension; i++) {
            if (dense) {
                Vectors.addScaled(squares[i], weight * deviation[i], deviation);
            } else {
                squares[0][i] += weight * deviation[i] * deviation[i];
            }
        }
    }

    private void closeWindow() {
        if (count > 1) {
            estimate().ifPresent(chain::setMetric);
        }
        chain.searchStepSize();
        stepSizes.restart(10 * chain.nominalStepSize());
        count = 0;
        Arrays.fill(mean, 0);
        squares = new double[squares.length][dimension];
        window *= 2;
        windowEnd = iteration + 3 * window > windowsEnd ? windowsEnd : iteration + window;
    }

    private Optional<? extends Metric> estimate() {
        for (double[] row : squares) {
            Vectors.scale(row, count / (count + 5.0) / (count - 1));
        }
        for (int i = 0; i < dimension; i++) {
            squares[dense ? i : 0][i] += 1e-3 * 5 / (count + 5);
        }
        return dense
                ? DenseMetric.tryOf(squares)
                : Optional.of(squares[0]).filter(Vectors::isFinite).map(LowRankMetric::ofVariances);
    }
}
