package org.kemiri.sbc.study;

import org.apache.commons.math3.util.FastMath;

/**
 * The log ratio of two normalising constants from draws of both distributions, by the optimal bridge of Bennett (1976)
 * and Meng and Wong (1996). A mean over the draws of one alone is far too low when they seldom reach the other.
 *
 * @param overlap about the number of draws that the two share; the variance of {@code logRatio} is under its inverse
 */
record Bridge(double logRatio, double overlap) {
    private static final int HALVINGS = 40;

    /** The second density is the first times {@code exp(step * x)}, and the arrays hold x at the draws of each. */
    static Bridge between(double[] first, double[] second, double step) {
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (double[] draws : new double[][] {first, second}) {
            for (double x : draws) {
                if (Double.isFinite(x)) {
                    low = Math.min(low, step * x);
                    high = Math.max(high, step * x);
                }
            }
        }
        // Halved on the scale of asinh, since the first's draws may lie astronomically low. Those of no density lower
        // the root.
        double from = FastMath.asinh(Math.max(low, -1e100) - 50);
        double to = FastMath.asinh(high + 1);
        double odds = Math.log((double) second.length / first.length);
        double overlap = 0;
        for (int i = 0; i < HALVINGS; i++) {
            double middle = (from + to) / 2;
            double guess = Math.sinh(middle);
            double excess = 0;
            overlap = 0;
            for (int side = 1; side >= -1; side -= 2) {
                for (double x : side > 0 ? first : second) {
                    double crossing = 1 / (1 + Math.exp(-side * (step * x - guess + odds)));
                    excess += side * crossing;
                    overlap += crossing * (1 - crossing);
                }
            }
            if (excess > 0) from = middle;
            else to = middle;
        }
        return new Bridge(Math.sinh((from + to) / 2), overlap);
    }
}
