package org.kemiri.internal.dist;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/** The Kolmogorov test of draws against a distribution function, continuous or not. */
final class Fit {
    static final int DRAWS = 4000;

    /** By the Dvoretzky-Kiefer-Wolfowitz inequality, a right sampler exceeds this with probability under 1e-6. */
    static final double LIMIT = Math.sqrt(Math.log(2e6) / (2 * DRAWS));

    private Fit() {}

    /** The largest gap between the two distribution functions, over a hundred of the draws. */
    static double distance(double[] draws, DoubleUnaryOperator cdf) {
        double[] sorted = draws.clone();
        Arrays.sort(sorted);
        double worst = Double.isNaN(sorted[sorted.length - 1]) ? Double.NaN : 0;
        for (int i = 0; i < sorted.length; i += sorted.length / 100) {
            double point = sorted[i];
            int atMost = i;
            while (atMost < sorted.length && sorted[atMost] <= point) {
                atMost++;
            }
            worst = Math.max(worst, Math.abs((double) atMost / sorted.length - cdf.applyAsDouble(point)));
        }
        return worst;
    }
}
