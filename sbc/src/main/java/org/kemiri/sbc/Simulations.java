package org.kemiri.sbc;

/** A run made ready, so that any simulation can be computed from its number. Safe to share between threads. */
public interface Simulations {
    /** Equal in every process that was given the same inputs. */
    RunInfo info();

    /**
     * The simulation with this number, counted from 1. A fit that fails is a result.
     *
     * @throws org.kemiri.KemiriException for a mistake in the user's code or in the setup, which should end the run
     */
    Simulation simulate(int number);
}
