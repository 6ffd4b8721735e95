package org.kemiri.internal.solve;

/**
 * Finds a zero of a square system by Newton's method. Where Newton's step does not reduce the
 * residual, it is shortened, and then bent towards steepest descent as in Levenberg-Marquardt.
 * Each equation is measured against the size of its own terms, so its units do not matter.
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
        /** No step reduces the residual, and the point is no root. */
        STALLED
    }

    /** A residual below this is about to underflow, which must not pass for a root. */
    private static final double FAINT = 1e-290;

    private final Equations equations;
    private final int size;
    private final SquareSolver linear;
    private final double[] jacobian;
    private final double[] residual;
    private final double[] guess;
    private final double[] scales;
    private final double[] newton;
    private final double[] step;
    private final double[] trial;
    private final double[] trialResidual;

    RootFinder(Equations equations, int size) {
        this.equations = equations;
        this.size = size;
        linear = new SquareSolver(size);
        jacobian = new double[size * size];
        residual = new double[size];
        guess = new double[size];
        scales = new double[size];
        newton = new double[size];
        step = new double[size];
        trial = new double[size];
        trialResidual = new double[size];
    }

    /**
     * Moves the point from a guess to a root. It goes on past the tolerance until the steps are lost
     * in rounding, so that the root is a smooth function of the arguments, as a sampler needs.
     */
    Outcome solve(double[] point, double tolerance, long maxSteps) {
        System.arraycopy(point, 0, guess, 0, size);
        Outcome outcome = search(point, tolerance, maxSteps, true);
        if (outcome == Outcome.SOLVED || size == 1) {
            return outcome;
        }
        // Scales that change with the point can lead in a circle. The equations' own units cannot, but are no judge.
        System.arraycopy(guess, 0, point, 0, size);
        return search(point, tolerance, maxSteps, false) == Outcome.SOLVED
                ? search(point, tolerance, maxSteps, true)
                : outcome;
    }

    private Outcome search(double[] point, double tolerance, long maxSteps, boolean scaled) {
        equations.residual(point, residual);
        for (long steps = 0; residualNorm() != 0; steps++) {
            linearise(point, scaled);
            if (steps == maxSteps || residualNorm() < FAINT) {
                return isRoot(point, tolerance) ? Outcome.SOLVED : Outcome.TOO_MANY_STEPS;
            }
            boolean moved = tryStep(point, newton, 1);
            if (moved && isNewtonWithin(1e-12, point, 0) && residualNorm() <= tolerance) {
                break;
            } else if (!moved) {
                if (isNewtonWithin(1e-9, point, 1e-9 * length(point)) && reversesBeyondRoot(point)) {
                    break;
                } else if (!tryShorterSteps(point) && !tryLeaving(point, tolerance)) {
                    return isRoot(point, tolerance) ? Outcome.SOLVED : Outcome.STALLED;
                }
            }
        }
        return Outcome.SOLVED;
    }

    /** The length of the residual at the last point. */
    double residualNorm() {
        return length(residual);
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

    /** Finds Newton's step and each equation's scale, and divides the Jacobian's rows by those scales. */
    private void linearise(double[] point, boolean scaled) {
        equations.jacobian(point, jacobian);
        for (int i = 0; i < size; i++) {
            double largest = Double.MIN_NORMAL;
            for (int j = 0; j < size; j++) {
                largest = Math.max(largest, Math.abs(jacobian[i * size + j]));
            }
            for (int j = 0; j < size; j++) {
                linear.entries()[i * size + j] = jacobian[i * size + j] / largest;
            }
            newton[i] = residual[i] / largest;
        }
        linear.factor();
        linear.solve(newton, 0);
        boolean regular = Double.isFinite(length(newton));
        for (int i = 0; i < size; i++) {
            double terms = Math.abs(residual[i]);
            for (int j = 0; j < size; j++) {
                double term =
                        Math.abs(jacobian[i * size + j]) * (Math.abs(point[j]) + (regular ? Math.abs(newton[j]) : 0));
                terms += Double.isFinite(term) ? term : 0;
            }
            // An equation with no terms here has no scale, and cannot hold a step back.
            scales[i] = !scaled ? 1 : terms > 0 ? terms : Double.POSITIVE_INFINITY;
            for (int j = 0; j < size; j++) {
                jacobian[i * size + j] /= scales[i];
            }
        }
    }

    /**
     * Whether only rounding or noise keeps the residual from 0. A residual within the tolerance is not enough, since any
     * equation in small units has one; nor is it needed, since no equation in large units has one.
     */
    private boolean isRoot(double[] point, double tolerance) {
        boolean small = residualNorm() <= tolerance;
        if (!Double.isFinite(length(newton))) {
            return small && scaledLength(residual) <= tolerance;
        }
        return isNewtonWithin(Math.max(tolerance, 1e-9), point, 1) && (small || reversesBeyondRoot(point));
    }

    /** Whether a multiple of Newton's step reverses the residual as it should, which it does not at a kink or an edge. */
    private boolean reversesBeyondRoot(double[] point) {
        for (double multiple = 16; multiple < 1e13; multiple *= 16) {
            if (evaluateStep(point, newton, multiple)) {
                for (int i = 0; i < size; i++) {
                    trialResidual[i] = trialResidual[i] / (multiple - 1) + residual[i];
                }
                if (scaledLength(trialResidual) < 0.25 * scaledLength(residual)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean isNewtonWithin(double share, double[] point, double leastSize) {
        for (int i = 0; i < size; i++) {
            if (!(Math.abs(newton[i]) <= share * Math.max(Math.abs(point[i]), leastSize))) {
                return false;
            }
        }
        return true;
    }

    private boolean tryShorterSteps(double[] point) {
        if (tryStep(point, newton, 0.25) || tryDampedSteps(point)) {
            return true;
        }
        for (double share = 1 / 16.0; share > 1e-30; share /= 4) {
            if (tryStep(point, newton, share)) {
                return true;
            }
        }
        return false;
    }

    private boolean tryDampedSteps(double[] point) {
        double scale = length(jacobian);
        // Near a flat spot Newton's step is huge, and only a damping that is large beside J'J tames it.
        double damping = Math.max(1e-6 * scale * scale, 1e-3 * scale * scaledLength(residual) / (1 + length(point)));
        for (int attempt = 0; attempt < 30; attempt++, damping *= 4) {
            double[] normal = linear.entries();
            for (int i = 0; i < size; i++) {
                step[i] = 0;
                for (int j = 0; j < size; j++) {
                    step[i] += jacobian[j * size + i] * (residual[j] / scales[j]);
                    double sum = i == j ? damping : 0;
                    for (int k = 0; k < size; k++) {
                        sum += jacobian[k * size + i] * jacobian[k * size + j];
                    }
                    normal[i * size + j] = sum;
                }
            }
            linear.factor();
            linear.solve(step, 0);
            if (tryStep(point, step, 1)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Where the Jacobian is singular or infinite, as it often is at a guess of 0, it shows no way down. This looks for one
     * along the diagonal and the axes, upwards first, at distances ever further from 1.
     */
    private boolean tryLeaving(double[] point, double tolerance) {
        if ((Double.isFinite(length(newton)) && length(newton) > 0) || isRoot(point, tolerance)) {
            return false;
        }
        for (int attempt = 0; attempt < 200; attempt++) {
            double distance = Math.scalb(1.0, attempt % 2 == 0 ? attempt : -attempt - 1);
            for (int axis = -1; axis < size; axis++) {
                for (int i = 0; i < size; i++) {
                    step[i] = axis < 0 || axis == i ? distance : 0;
                }
                if (tryStep(point, step, -1) || tryStep(point, step, 1)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Takes a share of a step if that reduces the residual. A rejected point does not. */
    private boolean tryStep(double[] point, double[] direction, double share) {
        if (!(evaluateStep(point, direction, share) && scaledLength(trialResidual) < scaledLength(residual))) {
            return false;
        }
        System.arraycopy(trial, 0, point, 0, size);
        System.arraycopy(trialResidual, 0, residual, 0, size);
        return true;
    }

    private boolean evaluateStep(double[] point, double[] direction, double share) {
        for (int i = 0; i < size; i++) {
            trial[i] = point[i] - share * direction[i];
        }
        return Double.isFinite(length(trial)) && equations.tryResidual(trial, trialResidual);
    }

    private double scaledLength(double[] residuals) {
        double length = 0;
        for (int i = 0; i < size; i++) {
            length = Math.hypot(length, residuals[i] / scales[i]);
        }
        return length;
    }

    private static double length(double[] vector) {
        double length = 0;
        for (double value : vector) {
            length = Math.hypot(length, value);
        }
        return length;
    }
}
