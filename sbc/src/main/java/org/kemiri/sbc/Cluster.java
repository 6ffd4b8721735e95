package org.kemiri.sbc;

import java.util.function.Consumer;

/**
 * Computes a run's simulations in other processes, each through {@link Sbc#prepare()}. The run itself still orders,
 * stores and judges them. The {@code spark} module has one.
 */
@FunctionalInterface
public interface Cluster {
    /** Claims the cluster for one run. It is not called if the store already holds every simulation. */
    Session open(RunInfo info);

    /** One run's use of a cluster. */
    interface Session extends AutoCloseable {
        /** How many fits it can run at a time, for now. */
        int slots();

        /**
         * Computes simulations {@code first} to {@code last} inclusive, and returns once each has been handed to
         * {@code results}: once only, in any order and on any thread.
         *
         * @throws InterruptedException if the run ends first
         */
        void simulate(int first, int last, Consumer<Simulation> results) throws InterruptedException;

        /** Abandons any simulations in progress. */
        @Override
        default void close() {}
    }
}
