package org.kemiri.sampler;

import java.util.Optional;

/**
 * Follows one chain of a {@link Sampling}, on that chain's thread, so that draws can be written as they come. Arrays
 * are reused between calls. An exception fails the run.
 */
public interface ChainListener extends AutoCloseable {
    /** Called before each iteration, kept or not. {@code iteration} counts from 0 within warm-up and within sampling. */
    default void beforeIteration(boolean warmup, int iteration) {}

    /**
     * Called for each kept draw, and for those of warm-up if they are {@linkplain Sampling#withSaveWarmup saved}.
     *
     * @param statistics a value for each {@link Statistic}, in order
     * @param row the draw, in the target's layout
     * @param position the same draw on unconstrained space
     */
    default void onDraw(boolean warmup, double[] statistics, double[] row, double[] position) {}

    /** Called once between warm-up and sampling, also when there was no warm-up. */
    default void onWarmupEnd(int iterations, Optional<Tuning> tuning) {}

    /** Called when the chain has run to its end. */
    default void onEnd(ChainReport report) {}

    /** Called last, whether the chain ended, failed or was cancelled. */
    @Override
    default void close() {}
}
