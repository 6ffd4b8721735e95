package org.kemiri.internal.solve;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import org.kemiri.internal.audit.Derived;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Routine;

/**
 * Draws each group of elements with the others held at a starting point. That is exact if the log density is a sum over
 * the groups, which the draw itself then tests. Reals that fail that test may be one normal vector.
 */
final class NumericDrawWorker extends SolverRun {
    private static final int OWN_INPUTS = 4;
    private static final int MOST_HINTS = 16;
    private static final int MOST_COMBINATIONS = 4096;

    private final NumericDraw task;
    private double[] lower = {};
    private double[] upper = {};
    private double[] hints = {};
    private int size;

    /** Whether any evaluation has passed the density's checks. */
    private boolean isAccepted;

    NumericDrawWorker(NumericDraw task) {
        super(task.function(), OWN_INPUTS, task.inputCount());
        this.task = task;
    }

    @Override
    public void forward(Routine.Operands operands) {
        size = operands.input(0).length;
        lower = operands.input(0).reals;
        upper = operands.input(1).reals;
        prepare(operands, size + 1);
        int reals = operands.function(0).arguments().length;
        hints = Arrays.copyOfRange(point(), size + 1, Math.min(reals, size + 1 + MOST_HINTS));
        isAccepted = false;
        operands.context().muted++;
        try {
            int rows = (int) operands.input(2).reals[0];
            boolean byRow =
                    task.isDiscrete() && operands.input(3).reals[0] > 1 && combinations(0, rows) <= MOST_COMBINATIONS;
            int groups =
                    size > 1 && task.isDiscrete() && combinations(0, 1) <= MOST_COMBINATIONS ? 1 : byRow ? rows : size;
            double[] result = operands.output(0).resize(Math.max(size, 1)).reals;
            if (!drawApart(groups, result, operands.context().rng) && !drawAsNormal(result, operands.context().rng)) {
                throw new Failure(
                        Check.FATAL,
                        Derived.REFUSAL + "these terms tie the elements of " + name
                                + " together, and are no normal density. Give each"
                                + " element a density given the earlier ones, or write a generator and pass it with --generator.");
            }
        } catch (Failure failure) {
            throw failure.kind() != Check.LIMIT
                    ? failure
                    : new Failure(Check.LIMIT, "cannot draw " + name + " numerically: " + failure.text());
        } finally {
            operands.context().muted--;
        }
    }

    /** Group g holds the elements g, g + groups and so on. */
    private double combinations(int group, int groups) {
        double product = 1;
        for (int i = group; i < size; i += groups) {
            product *= upper[i] - lower[i] + 1;
        }
        return product;
    }

    /** False if the groups prove to be tied together. */
    private boolean drawApart(int groups, double[] result, RandomGenerator rng) {
        double base = groups > 1 ? start() : 0;
        double[] start = Arrays.copyOf(point(), size);
        if (groups > 1 && !probe(base)) {
            return false;
        }
        double logMass = base;
        double expected = base;
        for (int group = 0; group < groups; group++) {
            int chosen = group;
            DoubleUnaryOperator density = x -> {
                set(chosen, groups, x);
                return logDensity();
            };
            double least = groups < size ? 0 : least(density, lower[group], upper[group]);
            Measure measure = groups < size
                    ? new Enumeration(density, 0, combinations(group, groups) - 1)
                    : task.isDiscrete()
                            ? new Enumeration(density, least, upper[group])
                            : new Inversion(
                                    density,
                                    least,
                                    upper[group],
                                    hints,
                                    task.weighs() ? Inversion.FINE : Inversion.ROUGH);
            if (!Double.isFinite(measure.logMass())) {
                throw noMass();
            }
            logMass += measure.logMass() - base;
            if (task.weighs() && groups == 1) {
                break;
            }
            expected += density.applyAsDouble(measure.draw(rng)) - base;
            for (int i = group; i < size; i += groups) {
                result[i] = point()[i];
                point()[i] = start[i];
            }
        }
        System.arraycopy(result, 0, point(), 0, size);
        if (task.weighs()) {
            result[0] = logMass;
        }
        return groups == 1 || agree(logDensity(), expected, groups * Math.abs(base));
    }

    /** A formula for positive values, such as {@code -rate * y}, may grow without end below 0, where it cannot be meant. */
    private double least(DoubleUnaryOperator density, double low, double high) {
        double far = task.isDiscrete() ? -1e9 : -1e50;
        return low == Double.NEGATIVE_INFINITY
                        && high > 0
                        && density.applyAsDouble(2 * far) > Math.max(density.applyAsDouble(far), 0)
                ? 0
                : low;
    }

    /** False unless the log density is quadratic in the elements, as at every draw it must prove to be. */
    private boolean drawAsNormal(double[] result, RandomGenerator rng) {
        boolean isFree = Arrays.stream(lower, 0, size).noneMatch(Double::isFinite)
                && Arrays.stream(upper, 0, size).noneMatch(Double::isFinite);
        if (task.isDiscrete() || !isFree || size > NormalVector.LARGEST) {
            return false;
        }
        NormalVector normal = NormalVector.of(size, at -> {
            System.arraycopy(at, 0, point(), 0, size);
            return logDensity() > Double.NEGATIVE_INFINITY ? gradient(0) : new double[size];
        });
        if (normal == null) {
            return false;
        }
        System.arraycopy(normal.mean, 0, point(), 0, size);
        double peak = logDensity();
        double drop = normal.draw(rng, result);
        System.arraycopy(result, 0, point(), 0, size);
        if (task.weighs()) {
            result[0] = peak + normal.logMass();
        }
        return agree(logDensity(), peak - drop, 1e4 * size);
    }

    /** Most dependence shows in the first two groups, which saves drawing them all. */
    private boolean probe(double base) {
        double[] start = Arrays.copyOf(point(), 2);
        double[] changes = new double[4];
        for (int moved = 3; moved >= 0; moved--) {
            for (int i = 0; i < 2; i++) {
                double step = task.isDiscrete() ? 1 : Math.min(0.25, (upper[i] - lower[i]) / 4);
                point()[i] = start[i] + (moved >> i & 1) * (start[i] + step <= upper[i] ? step : -step);
            }
            changes[moved] = logDensity() - base;
        }
        return !Double.isFinite(changes[1] + changes[2]) || agree(changes[3], changes[1] + changes[2], Math.abs(base));
    }

    /** @param size of the numbers whose rounding has gone into them */
    private static boolean agree(double found, double expected, double size) {
        return Math.abs(found - expected) < 1e-6 + 1e-11 * size;
    }

    /** One element takes x, and several take its digits. */
    private void set(int group, int groups, double x) {
        if (groups == size) {
            point()[group] = x;
            return;
        }
        int rest = (int) x;
        for (int i = group; i < size; i += groups) {
            int base = (int) (upper[i] - lower[i] + 1);
            point()[i] = lower[i] + rest % base;
            rest /= base;
        }
    }

    /** Moves to a point that has mass, and gives its log density. */
    private double start() {
        for (double guess : task.isDiscrete() ? new double[] {0, 1} : new double[] {0.5, 1.5, -0.5}) {
            double margin = task.isDiscrete() ? 0 : 0.5;
            for (int i = 0; i < size; i++) {
                double inside = Math.min(margin, (upper[i] - lower[i]) / 2);
                point()[i] = Math.max(lower[i] + inside, Math.min(guess, upper[i] - inside));
            }
            double value = logDensity();
            if (value > Double.NEGATIVE_INFINITY) {
                return value;
            }
        }
        throw noMass();
    }

    /** Arguments that the density rejects whatever the variate are drawn again. A search that finds nothing is a failure. */
    private Failure noMass() {
        return isAccepted
                ? new Failure(Check.LIMIT, "no value was found that has any mass")
                : new Failure(Check.REJECT, "the density of " + name + " rejects every value");
    }

    /** A value that the program cannot take, as an index out of range, has no mass. */
    private double logDensity() {
        try {
            double value = evaluate()[0];
            isAccepted = true;
            return value < Double.POSITIVE_INFINITY ? value : Double.NEGATIVE_INFINITY;
        } catch (Failure | IndexOutOfBoundsException e) {
            if (e instanceof Failure failure && failure.kind() == Check.FATAL && failure.isLimit()) {
                throw failure;
            }
            return Double.NEGATIVE_INFINITY;
        }
    }
}
