package org.kemiri.internal.solve;

/**
 * Finds a zero of a square system by Newton's method. Where Newton's step does not reduce the
 * residual, it is shortened, and then bent towards steepest descent as in Levenberg-Marquardt.
 */
final class RootFinder {
    /** A square system of equations. */
    interface Equations {
        void residual(double[] point, double[] residual);

        /** The same, but false where the equations are not defined. */
        boolean tryResidual(double[] point, double[] residual);

        /** Row by row. */
        void jacobian(double[] point, double[] jacobian);
    }

    /** How a search ended. */
    enum Outcome {
        SOLVED,

        TOO_MANY_STEPS,
        /** No step reduces the residual, which is still above the tolerance. */
        STALLED
    }

    private final Equations equations;
    private final int size;
    private final SquareSolver linear;
    private final double[] jacobian;
    private final double[] residual;
    private final double[] step;
    private final double[] trial;
    private final double[] trialResidual;
    private double norm;

    RootFinder(Equations equations, int size) {
        this.equations = equations;
        this.size = size;
        linear = new SquareSolver(size);
        jacobian = new double[size * size];
        residual = new double[size];
        step = new double[size];
        trial = new double[size];
        trialResidual = new double[size];
    }

    /**
     * Moves the point from a guess to a root. It goes on past the tolerance until the steps are lost
     * in rounding, so that the root is a smooth function of the arguments, as a sampler needs.
     */
    Outcome solve(double[] point, double tolerance, long maxSteps) {
        equations.residual(point, residual);
        norm = length(residual);
        for (long steps = 0; steps < maxSteps; steps++) {
            equations.jacobian(point, jacobian);
            System.arraycopy(jacobian, 0, linear.entries(), 0, jacobian.length);
            linear.factor();
            System.arraycopy(residual, 0, step, 0, size);
            linear.solve(step, 0);
            if (norm <= tolerance) {
                if (!tryStep(point, 1) || length(step) <= 1e-12 * length(point)) {
                    return Outcome.SOLVED;
                }
            } else if (!tryStep(point, 1) && !tryStep(point, 0.25) && !tryDampedSteps(point)) {
                return Outcome.STALLED;
            }
        }
        return norm <= tolerance ? Outcome.SOLVED : Outcome.TOO_MANY_STEPS;
    }

    /** The length of the residual at the last point. */
    double residualNorm() {
        return norm;
    }

    /** Replaces the values with the solution of J' x = values, where J is the Jacobian at a point. */
    void solveTransposed(double[] point, double[] values) {
        equations.jacobian(point, jacobian);
        for (int i = 0; i < jacobian.length; i++) {
            linear.entries()[i] = jacobian[i % size * size + i / size];
        }
        linear.factor();
        linear.solve(values, 0);
    }

    private boolean tryDampedSteps(double[] point) {
        double scale = length(jacobian);
        // Near a flat spot Newton's step is huge, and only a damping that is large beside J'J tames it.
        double damping = Math.max(1e-6 * scale * scale, 1e-3 * scale * norm / (1 + length(point)));
        for (int attempt = 0; attempt < 30; attempt++, damping *= 4) {
            double[] normal = linear.entries();
            for (int i = 0; i < size; i++) {
                step[i] = 0;
                for (int j = 0; j < size; j++) {
                    step[i] += jacobian[j * size + i] * residual[j];
                    double sum = i == j ? damping : 0;
                    for (int k = 0; k < size; k++) {
                        sum += jacobian[k * size + i] * jacobian[k * size + j];
                    }
                    normal[i * size + j] = sum;
                }
            }
            linear.factor();
            linear.solve(step, 0);
            if (tryStep(point, 1)) {
                return true;
            }
        }
        return false;
    }

    /** Takes a share of the step if that reduces the residual. A rejected point does not. */
    private boolean tryStep(double[] point, double share) {
        for (int i = 0; i < size; i++) {
            trial[i] = point[i] - share * step[i];
        }
        if (!(Double.isFinite(length(trial))
                && equations.tryResidual(trial, trialResidual)
                && length(trialResidual) < norm)) {
            return false;
        }
        System.arraycopy(trial, 0, point, 0, size);
        System.arraycopy(trialResidual, 0, residual, 0, size);
        norm = length(residual);
        return true;
    }

    private static double length(double[] vector) {
        double sum = 0;
        for (double value : vector) {
            sum += value * value;
        }
        return Math.sqrt(sum);
    }
}
