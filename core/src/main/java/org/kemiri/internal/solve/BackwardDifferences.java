package org.kemiri.internal.solve;

import java.util.Arrays;

/**
 * The backward differentiation formulas of orders 1 to 5, for stiff problems. The past is kept as
 * backward differences on an even grid, which is resampled when the step size changes (Shampine and
 * Reichelt 1997). The state and its sensitivities are corrected together, with one factorisation.
 */
final class BackwardDifferences extends OdeStepper {
    private static final int MAX_ORDER = 5;
    private static final int MAX_CORRECTIONS = 5;
    private static final double[] HARMONIC = {0, 1, 1.5, 11 / 6.0, 25 / 12.0, 137 / 60.0};

    private final double[][] differences;
    private final double[][] resampled;
    private final double[] point;
    private final double[] history;
    private final double[] correction;
    private final double[] update;
    private final double[] weights;
    private final double[] jacobian;
    private final SquareSolver newton;
    private int order;
    private int evenSteps;
    private boolean jacobianIsFresh;

    /** The multiple of the Jacobian in the factored matrix, or NaN if that is stale. */
    private double factoredFor;

    BackwardDifferences(OdeSystem system, int states, int size) {
        super(system, states, size);
        differences = new double[MAX_ORDER + 3][size];
        resampled = new double[MAX_ORDER + 1][size];
        point = new double[size];
        history = new double[size];
        correction = new double[size];
        update = new double[size];
        weights = new double[size];
        jacobian = new double[states * states];
        newton = new SquareSolver(states);
    }

    @Override
    void begin(double[] initial) {
        for (double[] row : differences) {
            Arrays.fill(row, 0);
        }
        System.arraycopy(initial, 0, differences[0], 0, size);
        system.rate(time, initial, update);
        step = firstStep(initial, update, 1);
        for (int i = 0; i < size; i++) {
            differences[1][i] = step * update[i];
        }
        order = 1;
        evenSteps = 0;
        refreshJacobian();
    }

    @Override
    double[] vector() {
        return differences[0];
    }

    @Override
    void attempt(double end) {
        if (end < time + step) {
            rescale((end - time) / step);
        }
        if (!correct(end)) {
            if (jacobianIsFresh) {
                rescale(0.25);
            } else {
                refreshJacobian();
            }
            return;
        }
        double growth = growth(correction, order);
        if (growth < 1) {
            rescale(Math.max(0.2, 0.8 * growth));
        } else {
            accept(end, growth);
        }
    }

    private void refreshJacobian() {
        jacobianIsFresh = true;
        factoredFor = Double.NaN;
        system.jacobian(time, differences[0], jacobian);
    }

    /** Solves the implicit formula by simplified Newton iterations from the extrapolated point, if they converge. */
    private boolean correct(double end) {
        double multiple = step / HARMONIC[order];
        if (multiple != factoredFor) {
            double[] entries = newton.entries();
            for (int i = 0; i < jacobian.length; i++) {
                entries[i] = (i % (states + 1) == 0 ? 1 : 0) - multiple * jacobian[i];
            }
            newton.factor();
            factoredFor = multiple;
        }
        predict();
        double lastNorm = Double.NaN;
        for (int iteration = 0; iteration < MAX_CORRECTIONS; iteration++) {
            system.rate(end, point, update);
            for (int i = 0; i < size; i++) {
                update[i] = multiple * update[i] - history[i] - correction[i];
            }
            for (int block = 0; block < size; block += states) {
                newton.solve(update, block);
            }
            for (int i = 0; i < size; i++) {
                point[i] += update[i];
                correction[i] += update[i];
            }
            double norm = norm(update);
            double contraction = norm / lastNorm;
            if (norm < 1e-3 || (contraction < 1 && norm * contraction < 0.03 * (1 - contraction))) {
                return true;
            }
            // The sensitivities lag the state by one iteration, so their second update may be larger.
            if (!Double.isFinite(norm) || (iteration > 1 && contraction > 0.9)) {
                break;
            }
            lastNorm = norm;
        }
        return false;
    }

    private void predict() {
        for (int i = 0; i < size; i++) {
            double change = 0;
            double past = 0;
            for (int k = order; k >= 1; k--) {
                change += differences[k][i];
                past += HARMONIC[k] * differences[k][i];
            }
            point[i] = differences[0][i] + change;
            history[i] = past / HARMONIC[order];
            correction[i] = 0;
            weights[i] = 1 / tolerance(differences[0][i]);
        }
    }

    private void accept(double end, double growth) {
        time = end;
        jacobianIsFresh = false;
        for (int i = 0; i < size; i++) {
            differences[order + 2][i] = correction[i] - differences[order + 1][i];
            differences[order + 1][i] = correction[i];
            for (int k = order; k >= 0; k--) {
                differences[k][i] += differences[k + 1][i];
            }
        }
        // The neighbouring orders' errors can be judged only on an even grid.
        if (++evenSteps <= order || time >= endTime) {
            return;
        }
        double lower = order > 1 ? growth(differences[order], order - 1) : 0;
        double higher = order < MAX_ORDER ? growth(differences[order + 2], order + 1) : 0;
        double best = Math.max(growth, Math.max(lower, higher));
        order += best == growth ? 0 : best == lower ? -1 : 1;
        rescale(Math.min(10, 0.75 * best));
    }

    /** How far the step may grow at an order, given the next backward difference. */
    private double growth(double[] difference, int atOrder) {
        return Math.pow(norm(difference) / (atOrder + 1), -1.0 / (atOrder + 1));
    }

    private double norm(double[] vector) {
        double worst = 0;
        for (int i = 0; i < size; i++) {
            worst = Math.max(worst, Math.abs(vector[i]) * weights[i]);
        }
        return worst;
    }

    /** Evaluates the interpolant on the new grid, and takes differences again. */
    private void rescale(double factor) {
        for (int j = 0; j <= order; j++) {
            changeOver(-j * factor, resampled[j]);
        }
        for (int k = 1; k <= order; k++) {
            for (int j = 0; j + k <= order; j++) {
                for (int i = 0; i < size; i++) {
                    resampled[j][i] -= resampled[j + 1][i];
                }
            }
            System.arraycopy(resampled[0], 0, differences[k], 0, size);
        }
        step *= factor;
        evenSteps = 0;
    }

    @Override
    void interpolate(double target, double[] solution) {
        changeOver((target - time) / step, solution);
        for (int i = 0; i < size; i++) {
            solution[i] += differences[0][i];
        }
    }

    /** The change of the interpolant over a number of steps, by Newton's backward formula. */
    private void changeOver(double steps, double[] change) {
        Arrays.fill(change, 0, size, 0);
        double weight = 1;
        for (int k = 1; k <= order; k++) {
            weight *= (steps + k - 1) / k;
            for (int i = 0; i < size; i++) {
                change[i] += weight * differences[k][i];
            }
        }
    }
}
