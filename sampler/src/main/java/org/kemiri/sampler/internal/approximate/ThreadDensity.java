package org.kemiri.sampler.internal.approximate;

import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.kemiri.LogDensity;
import org.kemiri.Posterior;
import org.kemiri.Target;
import org.kemiri.sampler.internal.CountingDensity;

/** One thread's way to a target's density, with or without the gradient. An interrupt stops it at the next call. */
public final class ThreadDensity implements LogDensity {
    private final Target target;
    private final LongAdder calls;
    private @Nullable LogDensity withGradient;
    private @Nullable LogDensity valueOnly;
    private final double[] unusedGradient;

    /** @param calls counts the evaluations of all the threads */
    public ThreadDensity(Target target, LongAdder calls) {
        this.target = target;
        this.calls = calls;
        unusedGradient = new double[target.dimension()];
    }

    @Override
    public double evaluate(double[] position, double[] gradient) {
        if (withGradient == null) {
            withGradient = new CountingDensity(target.newDensity());
        }
        calls.increment();
        return withGradient.evaluate(position, gradient);
    }

    /** Negative infinity wherever the density is not finite. */
    double value(double[] position) {
        if (valueOnly == null) {
            valueOnly = new CountingDensity(
                    target instanceof Posterior posterior ? valueOf(posterior) : target.newDensity());
        }
        calls.increment();
        double value = valueOnly.evaluate(position, unusedGradient);
        return Double.isFinite(value) ? value : Double.NEGATIVE_INFINITY;
    }

    private static LogDensity valueOf(Posterior posterior) {
        ToDoubleFunction<double[]> value = posterior.newLogDensityValue();
        return (position, gradient) -> value.applyAsDouble(position);
    }
}
