package org.kemiri.internal.solve;

import java.util.function.DoubleConsumer;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Function;
import org.kemiri.internal.math.Elementary;

/**
 * Finds where a function changes its {@link Decisions} as one variable moves. Its values at a few points cannot show a
 * short pulse, but its decisions on the two sides of one differ. A switch is named by the last double before it.
 */
final class Switches {
    /** The relative change of an argument by which a switch is moved. */
    private static final double NUDGE = 0x1p-24;

    private final Function.Instance function;
    private final Function.Derived decisions;
    private final DoubleConsumer move;
    private final double[] output = new double[3];

    /** @param move writes the variable into the function's arguments */
    Switches(Function.Instance function, DoubleConsumer move) {
        this.function = function;
        this.decisions = function.derive(new Decisions());
        this.move = move;
    }

    /** Whether the function ignores the variable, decides nothing and is rational, so that it can hide no pulse. */
    boolean isFeatureless(double x) {
        if (output[1] == 0) {
            hashAt(x);
        }
        return output[2] != 0;
    }

    /** The first switch in a range, or its end if the function decides alike at both ends. */
    double first(double from, double to) {
        if (output[1] != 0) {
            return to;
        }
        long before = hashAt(from);
        return hashAt(to) == before ? to : bisect(before, from, to);
    }

    /**
     * The derivative of a switch's position in one of the function's reals, from whichever small change delays it. Its
     * relative error is about 1e-7, and far less if the position is linear in that real.
     */
    double drift(double position, int real) {
        double[] reals = function.arguments().reals;
        double original = reals[real];
        long before = hashAt(position);
        double drift = 0;
        for (int sign = -1; sign <= 1 && drift == 0; sign += 2) {
            reals[real] = original + sign * NUDGE * (original == 0 ? 1 : Math.abs(original));
            double reach = Math.ulp(position);
            double last = position;
            while (Double.isFinite(reach) && hashAt(position + reach) == before) {
                last = position + reach;
                reach *= 16;
            }
            if (last > position && Double.isFinite(reach)) {
                drift = (bisect(before, last, position + reach) - position) / (reals[real] - original);
            }
        }
        reals[real] = original;
        return drift;
    }

    private double bisect(long before, double from, double to) {
        double low = from;
        double high = to;
        while (Math.nextUp(low) < high) {
            double middle = Elementary.orderedMidpoint(low, high);
            if (hashAt(middle) == before) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private long hashAt(double x) {
        move.accept(x);
        output[0] = 0;
        try {
            decisions.run(output, output);
        } catch (Failure | IndexOutOfBoundsException e) {
            if (e instanceof Failure failure && failure.kind() == Check.FATAL && failure.isLimit()) {
                throw failure;
            }
            // The solver need never visit this point. If it does, it fails there itself.
            return -1;
        }
        return Double.doubleToLongBits(output[0]);
    }
}
