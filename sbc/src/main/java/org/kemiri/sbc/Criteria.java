package org.kemiri.sbc;

/** The settings that bear on a report but on no rank, so that stored simulations serve whatever they are. */
public record Criteria(int simulations, boolean stopEarly, double prior, double tolerance) {
    /** The defaults, for a run of this length. */
    public static Criteria of(int simulations) {
        return new Criteria(simulations, false, 0.5, 0.1);
    }
}
