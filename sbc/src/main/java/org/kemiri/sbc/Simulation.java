package org.kemiri.sbc;

import java.util.List;

/**
 * All that is kept of one simulation.
 *
 * @param number counted from 1
 * @param rejections the data sets that the rejection rule turned down before this one
 * @param quantities in the order of {@link RunInfo#quantities()}; empty if the fit failed
 */
public record Simulation(int number, int rejections, FitHealth health, List<Ranked> quantities) {
    public Simulation {
        quantities = List.copyOf(quantities);
    }

    /** A true value beside its posterior's mean and standard deviation. The rank counts the draws below it. */
    public record Ranked(int rank, double truth, double mean, double sd) {
        /** For a quantity that has no true value in this simulation. */
        public static final Ranked MISSING = new Ranked(-1, Double.NaN, Double.NaN, Double.NaN);

        /** Whether the quantity has no rank in this simulation. */
        public boolean isMissing() {
            return rank < 0;
        }

        /** How far the posterior mean lies above the truth, in posterior standard deviations. */
        public double zScore() {
            return (mean - truth) / sd;
        }
    }
}
