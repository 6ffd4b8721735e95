package org.kemiri.sampler;

import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.parts.Tuner;

/** How warm-up learns the metric and the step size. */
public sealed interface Adaptation {
    /** The default: the metric under which draws and gradients look most like those of a standard normal. */
    static Adaptation fisher() {
        return new Fisher();
    }

    /** Stan's: the covariance of the draws, in windows that double, with Stan's default lengths. */
    static Adaptation windowed() {
        return new Windowed(75, 25, 50);
    }

    /** The step size and the metric stay as given. */
    static Adaptation none() {
        return new None();
    }

    /** A warm-up of your own, of 1000 iterations unless a length is given. */
    static Adaptation of(Tuner.Factory tuners) {
        return new Own(tuners);
    }

    /** See {@link #of}. */
    record Own(Tuner.Factory tuners) implements Adaptation {}

    /** See {@link #fisher}. */
    record Fisher() implements Adaptation {}

    /**
     * See {@link #windowed}. Where the three stages do not fit in the warm-up, they take 15%, 75% and 10% of it.
     *
     * @param initBuffer iterations before the first window
     * @param window the length of the first window; with 0 no metric is learned
     * @param termBuffer iterations after the last window
     */
    record Windowed(int initBuffer, int window, int termBuffer) implements Adaptation {
        public Windowed {
            Require.atLeast(0, initBuffer, "the initial buffer");
            Require.atLeast(0, window, "the first window");
            Require.atLeast(0, termBuffer, "the terminal buffer");
        }
    }

    /** See {@link #none}. */
    record None() implements Adaptation {}
}
