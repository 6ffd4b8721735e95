package org.kemiri;

import java.util.random.RandomGenerator;

/** Turns a position into the row of values that a {@link Layout} describes. Each thread needs its own. */
@FunctionalInterface
public interface Recorder {
    /**
     * Overwrites the first {@link Layout#width()} elements of {@code row}. After a recoverable failure the values not
     * yet computed are NaN.
     *
     * @param rng serves generated quantities
     */
    void record(double[] position, RandomGenerator rng, double[] row);
}
