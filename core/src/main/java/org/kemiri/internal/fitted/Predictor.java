package org.kemiri.internal.fitted;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.kemiri.Input;
import org.kemiri.Layout;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Table;
import org.kemiri.Values;

/** Runs a program at the draws of a fit. It is what lies beneath {@code Fit.predict}. Safe to share between threads. */
public interface Predictor {
    /** Every {@link Program} is one. */
    interface Owner {
        Predictor predictor();
    }

    static Predictor of(Program program) {
        return ((Owner) program).predictor();
    }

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
     * @param rows the fitted rows, which are not saved with the rest
     * @param isStrict whether a group that the fit never saw is an error
     */
    record Memory(Values data, Columns state, Values rows, boolean isStrict) {
        public Memory(Values data, Columns state) {
            this(data, state, Values.empty(), false);
        }

        /** Whether {@code given} is known to hold the fit's own value for each of these inputs that the fit had. */
        public boolean isOf(List<Input> inputs, Values given) {
            return Digests.agree(inputs, given, data);
        }

        public Memory withStrict(boolean strict) {
            return new Memory(data, state, rows, strict);
        }

        public Memory withoutRows() {
            return new Memory(data, state, Values.empty(), isStrict);
        }
    }

    /** The log density of each observation at each draw, and the observations themselves. */
    record Scores(Columns logLikelihood, Values observed) {}

    /** The size into which each index of the data points, whether that is declared or shows only in use. */
    Map<String, String> ranges();

    Memory remember(Posterior posterior, Columns draws);

    /** Whether anything keeps its fitted value on new rows. If not, {@link #remember} does not read the draws. */
    boolean keepsSummaries();

    /** Present if the memory's state holds the fitted rows, so that it may be saved only with the user's leave. */
    Optional<String> whyRowsAreKept();

    /** Whether the draws of a variable may be needed. Of those that are generated, only discrete unknowns are. */
    boolean reads(Layout.Entry variable);

    /** The values of a table, with integer keys read as they were for the fit. */
    Values read(Memory memory, Table table, boolean withOutcomes);

    Columns predict(Memory memory, Columns draws, Values data, RandomGenerator rng);

    /** At most how many densities {@link #score(Posterior, Columns)} would compute at a draw; 0 if it has none. */
    long countScored(Posterior posterior);

    /** Scores the data to which the model was fitted. */
    Scores score(Posterior posterior, Columns draws);

    /** Scores held-out data. */
    Scores score(Memory memory, Columns draws, Values data, RandomGenerator rng);
}
