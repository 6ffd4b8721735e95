package org.kemiri.sbc;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;

/** Keeps a run's results as they come, so that it can be resumed. The {@code io} module has one for a folder. */
@FunctionalInterface
public interface Store {
    /** Keeps nothing. */
    Store NONE = info -> new Session() {};

    /**
     * Claims the store for one run.
     *
     * @throws org.kemiri.KemiriException if it holds results of other inputs, or is in use
     */
    Session open(RunInfo info);

    /** One run's use of a store. Calls never overlap. */
    interface Session extends AutoCloseable {
        /** Offers the stored simulations in order, until {@code wantsMore} returns false or they run out. */
        default void resume(Predicate<Simulation> wantsMore) {}

        /** Keeps how the run is to be judged. It follows {@link #resume}, and comes before any new simulation. */
        default void plan(Criteria criteria) {}

        /** Keeps the next simulation. */
        default void append(Simulation simulation) {}

        /** Keeps the report, and gives the file that a person should open, if there is one. */
        default Optional<Path> finish(SbcReport report) {
            return Optional.empty();
        }

        @Override
        default void close() {}
    }
}
