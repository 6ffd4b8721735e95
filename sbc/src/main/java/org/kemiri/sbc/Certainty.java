package org.kemiri.sbc;

import java.util.List;

/**
 * How sure a run allows one to be.
 *
 * @param logBayesFactor for "calibrated" against one quantity having shifted, scaled or spiked ranks
 * @param prior the probability of "calibrated" before the run
 * @param largestBias the largest bias of any quantity, in posterior standard deviations, that is not excluded
 * @param largestWidthError the largest relative error of width that is not excluded: 0.1 is a factor of 1.1
 * @param tolerance the bias, and the relative error of width, that the user wants excluded
 * @param simulationsNeeded how many more give a right model an 80% chance of excluding both; 0 if this run has
 * @param discrete the quantities with whole values, whose ties hide part of any error, so that the limits do not hold for them
 */
public record Certainty(
        double logBayesFactor,
        double prior,
        double largestBias,
        double largestWidthError,
        double tolerance,
        long simulationsNeeded,
        List<String> discrete) {
    /** Ranks say no more than "far out" about a bias or a relative error of width beyond this. */
    private static final double FAR_OUT = 5;

    public Certainty {
        discrete = List.copyOf(discrete);
    }

    /** Whether the run puts a limit on both the bias and the error of width. */
    public boolean isBounded() {
        return largestBias < FAR_OUT && largestWidthError < FAR_OUT;
    }
    /** The probability of "calibrated" that follows from the prior and the Bayes factor. */
    public double probability() {
        return 1 / (1 + (1 - prior) / prior * Math.exp(-logBayesFactor));
    }
}
