package org.kemiri.sbc.study;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.kemiri.sbc.FitHealth;

/**
 * A {@link Study} made ready, so that any of its fits can be computed from a few numbers that name it. Safe to share
 * between threads.
 */
public interface Fits {
    /** As in "design of linear". */
    String title();

    /** All that a result depends on besides its task, by name. Equal in every process that was given the same. */
    Map<String, String> inputs();

    /**
     * A fit that fails is a result.
     *
     * @throws org.kemiri.KemiriException for a mistake in the user's code or in the setup, which should end the study
     */
    Result run(List<Double> task);

    /** @param values all that the study keeps of the fit; none if it failed. Nobody may change them */
    @SuppressWarnings("ArrayRecordComponent")
    record Result(List<Double> task, FitHealth health, double[] values) {
        public Result {
            task = List.copyOf(task);
        }
    }

    /** Keeps results as they come, so that a study can resume. The {@code io} module has one for a folder. */
    @FunctionalInterface
    interface Journal {
        /** Keeps nothing. */
        Journal NONE = (fits, stored) -> result -> {};

        /**
         * Claims the journal for one run, and hands the results that it holds to {@code stored}.
         *
         * @throws org.kemiri.KemiriException if they are of other inputs, or it is in use
         */
        Session open(Fits fits, Consumer<Result> stored);

        /** One run's use of a journal. Calls never overlap. */
        interface Session extends AutoCloseable {
            void append(Result result);

            @Override
            default void close() {}
        }
    }

    /** Computes fits in other processes, each through {@link Study#prepare()}. The {@code spark} module has one. */
    @FunctionalInterface
    interface Cluster {
        /** Claims the cluster for one run. It is not called if the journal holds every result. */
        Session open(Fits fits);

        /** One run's use of a cluster. */
        interface Session extends AutoCloseable {
            /** How many fits it can run at a time, for now. */
            int slots();

            /**
             * Returns once the result of each task has been handed over: once only, in any order and on any thread.
             *
             * @throws InterruptedException if the run ends first
             */
            void run(List<List<Double>> tasks, Consumer<Result> results) throws InterruptedException;

            /** Abandons any fits in progress. */
            @Override
            default void close() {}
        }
    }
}
