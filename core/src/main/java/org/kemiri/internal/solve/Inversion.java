package org.kemiri.internal.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;

/**
 * A density on the reals, drawn by inverting a table of it. The line is cut at 0 and 1, where densities have their
 * poles, and an isolated value at a cut or a bound is an atom, as in a hurdle. Metropolis steps with the table as their
 * proposal then remove its error, of which each step leaves a few percent.
 */
final class Inversion implements Measure {
    /** The share of the mass that the table may misplace in each interval: for a draw, and for the mass itself. */
    static final double ROUGH = 1e-2;

    static final double FINE = 1e-6;

    private static final int CORRECTIONS = 8;

    private final List<Stretch> stretches = new ArrayList<>();
    private final double[] cuts;
    private final double unit;

    /** Of the cuts, and then of each stretch's cells. */
    private final double[] weights;

    Inversion(DoubleUnaryOperator logDensity, double lower, double upper, double[] hints, double tolerance) {
        cuts = DoubleStream.of(lower, 0, 1, upper)
                .filter(x -> x >= lower && x <= upper)
                .map(x -> x + 0.0)
                .distinct()
                .toArray();
        double[] atoms = new double[cuts.length];
        double largest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < cuts.length; i++) {
            atoms[i] = atom(logDensity, cuts[i], i > 0, i < cuts.length - 1);
            largest = Math.max(largest, atoms[i]);
            if (i > 0) {
                stretches.add(new Stretch(logDensity, cuts[i - 1], cuts[i], hints));
                largest = Math.max(largest, stretches.get(i - 1).logLargest());
            }
        }
        unit = largest;
        if (unit == Double.NEGATIVE_INFINITY) {
            weights = new double[0];
            return;
        }
        stretches.forEach(stretch -> stretch.refine(unit, tolerance));
        weights = new double
                [cuts.length + stretches.stream().mapToInt(Stretch::cells).sum()];
        int next = 0;
        for (double atom : atoms) {
            weights[next++] = Math.exp(atom - unit);
        }
        for (Stretch stretch : stretches) {
            for (int cell = 0; cell < stretch.cells(); cell++) {
                weights[next++] = stretch.mass(cell, unit);
            }
        }
    }

    /** The log mass at a point, if the density's value there is not its limit from either side. */
    private static double atom(DoubleUnaryOperator logDensity, double x, boolean hasLeft, boolean hasRight) {
        double value = Double.isFinite(x) ? logDensity.applyAsDouble(x) : Double.NEGATIVE_INFINITY;
        double step = Math.max(Math.ulp(x), 1e-300);
        double near = 1e-6 * Math.max(1, Math.abs(value));
        boolean isAtom = value > Double.NEGATIVE_INFINITY
                && !(hasLeft && Math.abs(logDensity.applyAsDouble(x - step) - value) < near)
                && !(hasRight && Math.abs(logDensity.applyAsDouble(x + step) - value) < near);
        return isAtom ? value : Double.NEGATIVE_INFINITY;
    }

    @Override
    public double logMass() {
        double corrections = stretches.stream().mapToDouble(Stretch::correction).sum();
        return unit + Math.log(Arrays.stream(weights).sum() + corrections);
    }

    @Override
    public double draw(RandomGenerator rng) {
        double current = Double.NaN;
        double currentExcess = Double.NEGATIVE_INFINITY;
        for (int step = 0; step <= CORRECTIONS; step++) {
            int cell = Measure.choose(weights, weights.length, rng);
            double proposal;
            double excess = 0;
            if (cell < cuts.length) {
                proposal = cuts[cell];
            } else {
                int which = 0;
                for (cell -= cuts.length; cell >= stretches.get(which).cells(); which++) {
                    cell -= stretches.get(which).cells();
                }
                Stretch stretch = stretches.get(which);
                double node = stretch.invert(cell, rng.nextDouble());
                proposal = stretch.point(node);
                excess = stretch.excess(cell, node);
            }
            if (rng.nextDouble() < Math.exp(excess - currentExcess)) {
                current = proposal;
                currentExcess = excess;
            }
        }
        for (Stretch stretch : stretches) {
            if (stretch.isOutermost(current)) {
                throw new Failure(Check.LIMIT, "the draw lies nearer to an end of its range than a double can");
            }
        }
        return current;
    }
}
