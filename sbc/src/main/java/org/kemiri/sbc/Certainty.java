package org.kemiri.sbc;

/**
 * How sure a run allows one to be.
 *
 * @param logBayesFactor for "calibrated" against one quantity having shifted, scaled or spiked ranks
 * @param prior the probability of "calibrated" before the run
 * @param largestBias the largest bias of any quantity, in posterior standard deviations, that is not excluded
 * @param largestWidthError the largest relative error of width that is not excluded: 0.1 is a factor of 1.1
 * @param tolerance the bias, and the relative error of width, that the user wants excluded
 * @param simulationsNeeded how many more give a right model an 80% chance of excluding both; 0 if this run has
 */
public record Certainty(
        double logBayesFactor,
        double prior,
        double largestBias,
        double largestWidthError,
        double tolerance,
        long simulationsNeeded) {
    /** The probability of "calibrated" that follows from the prior and the Bayes factor. */
    public double probability() {
        return 1 / (1 + (1 - prior) / prior * Math.exp(-logBayesFactor));
    }
}
