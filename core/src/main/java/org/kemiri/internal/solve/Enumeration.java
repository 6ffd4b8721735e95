package org.kemiri.internal.solve;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;

/** A mass function on the integers, listed from the value nearest to 0 outwards until nothing of note is left. */
final class Enumeration implements Measure {
    /** This many values on each side are listed whatever their masses, which may have gaps. */
    private static final int ALWAYS = 64;

    private static final int FARTHEST = 1 << 20;

    /** A log mass this far below the largest is nothing, even if every value up to the farthest has it. */
    private static final double NEGLIGIBLE = 32;

    private final DoubleUnaryOperator logDensity;
    private double[] values = new double[ALWAYS];
    private double[] weights = new double[ALWAYS];
    private int count;
    private double peak = Double.NEGATIVE_INFINITY;
    private double total;

    Enumeration(DoubleUnaryOperator logDensity, double lower, double upper) {
        this.logDensity = logDensity;
        double origin = Math.max(lower, Math.min(0, upper));
        list(origin, 1, upper - origin);
        // No term at all for -1 makes it a code for a missing value.
        if (origin > lower && (origin < 0 || count == 0 || isOutcome(logDensity.applyAsDouble(-1)))) {
            list(origin - 1, -1, origin - 1 - lower);
        }
        for (int i = 0; i < count; i++) {
            weights[i] = Math.exp(weights[i] - peak);
            total += weights[i];
        }
    }

    private static boolean isOutcome(double logMass) {
        return logMass != 0 && logMass > Double.NEGATIVE_INFINITY;
    }

    private void list(double start, int direction, double room) {
        for (int step = 0; step <= Math.min(room, ALWAYS); step++) {
            add(start + direction * step);
        }
        // Probes in doubling steps find how far the mass reaches, and any further mode by the rise towards it.
        double end = ALWAYS;
        double last = room <= ALWAYS ? 0 : logDensity.applyAsDouble(start + direction * end);
        double highest = peak;
        boolean rose = false;
        for (double step = ALWAYS; step < Math.min(room, FARTHEST); ) {
            step = Math.min(2 * step, room);
            double here = logDensity.applyAsDouble(start + direction * step);
            boolean rises = here > last;
            highest = Math.max(highest, here);
            end = rose || rises || last > highest - NEGLIGIBLE ? step : end;
            rose = rises;
            last = here;
        }
        if (room > FARTHEST && (rose || last > highest - NEGLIGIBLE)) {
            throw new Failure(Check.LIMIT, "its mass reaches past " + FARTHEST + " values, too far to list");
        }
        for (int step = ALWAYS + 1; step <= end; step++) {
            add(start + direction * step);
        }
    }

    private void add(double value) {
        double logMass = logDensity.applyAsDouble(value);
        if (logMass > peak - 2 * NEGLIGIBLE) {
            if (count == values.length) {
                values = Arrays.copyOf(values, 2 * count);
                weights = Arrays.copyOf(weights, 2 * count);
            }
            values[count] = value;
            weights[count++] = logMass;
            peak = Math.max(peak, logMass);
        }
    }

    @Override
    public double logMass() {
        return peak + Math.log(total);
    }

    @Override
    public double draw(RandomGenerator rng) {
        return values[Measure.choose(weights, count, rng)];
    }
}
