package org.kemiri.sampler.parts;

/**
 * A smooth, one-to-one map from coordinates in which a chain moves easily to the target's. Draws and their log densities
 * stay in the target's terms. Each chain has its own, and every method works in place.
 */
public interface CoordinateMap {
    /** Moves a point to the target's coordinates. Returns the log determinant of the Jacobian, up to a constant. */
    double forward(double[] point);

    /**
     * Turns the gradient of a log density at the latest result of {@link #forward} into the gradient, at its argument, of
     * that log density plus the log determinant.
     */
    void pullBack(double[] gradient);

    /** Undoes {@link #forward}. */
    void inverse(double[] point);
}
