package org.kemiri;

/** A log density on unconstrained space, with its gradient. Each thread needs its own. */
@FunctionalInterface
public interface LogDensity {
    /**
     * Returns the log density at {@code position}, up to a constant, and overwrites {@code gradient}. Where the density
     * is zero or undefined the result is negative infinity or NaN, and {@code gradient} holds nothing of use.
     *
     * @throws ModelException if the model fails in a way that another position cannot mend, such as a bad index
     * @throws java.util.concurrent.CancellationException if the thread is interrupted inside an unbounded loop
     */
    double evaluate(double[] position, double[] gradient);
}
