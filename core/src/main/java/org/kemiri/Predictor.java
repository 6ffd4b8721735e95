package org.kemiri;

import java.util.random.RandomGenerator;

/** Runs a program at the draws of a fit. It is what lies beneath {@code Fit.predict}. Safe to share between threads. */
public interface Predictor {
    /**
     * Draws, with an array for each element of the layout. The arrays are shared, and nobody may change them.
     *
     * @param draws the length of each array
     */
    record Columns(Layout layout, int draws, double[][] arrays) {}

    /**
     * What predictions need besides the draws.
     *
     * @param data the sizes, the labels, and the data that a prediction may leave out
     * @param state for each draw, the summaries that keep their fitted values and the last state of each series
     */
    record Memory(Values data, Columns state) {}

    /** The log density of each observation at each draw, and the observations themselves. */
    record Scores(Columns logLikelihood, Values observed) {}

    Memory remember(Posterior posterior, Columns draws);

    /** The values of a table, with integer keys read as they were for the fit. */
    Values read(Memory memory, Table table, boolean withOutcomes);

    Columns predict(Memory memory, Columns draws, Values data, RandomGenerator rng);

    /** At most how many observations {@link #score(Posterior, Columns)} would score; 0 if it has none. */
    long countScored(Posterior posterior);

    /** Scores the data to which the model was fitted. */
    Scores score(Posterior posterior, Columns draws);

    /** Scores held-out data. */
    Scores score(Memory memory, Columns draws, Values data, RandomGenerator rng);
}
