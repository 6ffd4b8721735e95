package org.kemiri.sbc.study;

import java.util.Arrays;
import org.kemiri.sampler.internal.Vectors;

/** Importance weights that sum to 1. */
final class Weights {
    private final double[] shares;

    private Weights(double[] shares) {
        this.shares = shares;
    }

    static Weights of(double[] logRatios) {
        double logTotal = Vectors.logMeanExp(logRatios) + Math.log(logRatios.length);
        return new Weights(Arrays.stream(logRatios)
                .map(ratio -> Math.exp(ratio - logTotal))
                .toArray());
    }

    double get(int draw) {
        return shares[draw];
    }

    /** Kish's effective number of draws; 0 if no ratio is finite. */
    double effective() {
        double effective = 1 / Vectors.dot(shares, shares);
        return Double.isNaN(effective) ? 0 : effective;
    }

    double mean(double[] values) {
        return Vectors.dot(shares, values);
    }

    double sd(double[] values, double mean) {
        double squares = 0;
        for (int i = 0; i < values.length; i++) squares += shares[i] * (values[i] - mean) * (values[i] - mean);
        return Math.sqrt(squares);
    }
}
