package org.kemiri.sampler.internal;

import java.util.concurrent.CancellationException;
import org.kemiri.LogDensity;

/** Counts the calls of a density, and is where an interrupt stops a chain or an optimiser. */
public final class CountingDensity implements LogDensity {
    private final LogDensity density;
    private long calls;

    public CountingDensity(LogDensity density) {
        this.density = density;
    }

    @Override
    public double evaluate(double[] position, double[] gradient) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the thread was interrupted");
        }
        calls++;
        return density.evaluate(position, gradient);
    }

    public long calls() {
        return calls;
    }
}
