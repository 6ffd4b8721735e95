package org.kemiri.sampler.internal.approximate;

import org.kemiri.sampler.internal.Vectors;

/**
 * A running estimate of the evidence lower bound: the mean log ratio of the target to an approximation, at the
 * latter's draws. Where the target's density is zero it is the bound of the approximation cut off there.
 */
final class Elbo {
    private final Gaussian approximation;
    private final ThreadDensity density;
    private int draws;
    private int possible;
    private double sum;
    private double largest = Double.NEGATIVE_INFINITY;

    Elbo(Gaussian approximation, ThreadDensity density) {
        this.approximation = approximation;
        this.density = density;
    }

    /** Adds the draw that {@code noise} gives, and overwrites the array. */
    void add(double[] noise) {
        double logApproximation = approximation.transform(noise)[0];
        double logRatio = Vectors.isFinite(noise) ? density.value(noise) - logApproximation : Double.NaN;
        draws++;
        if (Double.isFinite(logRatio)) {
            possible++;
            sum += logRatio;
            largest = Math.max(largest, logRatio);
        }
    }

    double largestLogRatio() {
        return largest;
    }

    double value() {
        return possible == 0 ? Double.NEGATIVE_INFINITY : sum / possible + Math.log((double) possible / draws);
    }
}
