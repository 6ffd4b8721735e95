package org.kemiri.sampler.internal.approximate;

import java.util.random.RandomGenerator;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.kemiri.sampler.internal.Vectors;

/** A normal distribution on unconstrained space. Safe to share between threads. */
public final class Gaussian {
    private static final double LOG_TWO_PI = Math.log(2 * Math.PI);

    private final double[] mean;
    private final Factor factor;
    private final double logPeak;

    /** Keeps the array. */
    Gaussian(double[] mean, Factor factor) {
        this.mean = mean;
        this.factor = factor;
        logPeak = -factor.logDeterminant() - mean.length * LOG_TWO_PI / 2;
    }

    /** With unit variances. Keeps the array. */
    public static Gaussian around(double[] mean) {
        return new Gaussian(mean, Triangle.ofDiagonal(Vectors.filled(mean.length, 1)));
    }

    static double[] noise(int dimension, RandomGenerator rng) {
        ZigguratSampler.NormalizedGaussian normal = ZigguratSampler.NormalizedGaussian.of(rng::nextLong);
        double[] noise = new double[dimension];
        for (int i = 0; i < dimension; i++) {
            noise[i] = normal.sample();
        }
        return noise;
    }

    public double[] mean() {
        return mean.clone();
    }

    Factor factor() {
        return factor;
    }

    double[] noise(RandomGenerator rng) {
        return noise(mean.length, rng);
    }

    /** Turns each standard normal vector into a draw, in place, and returns the log densities there. */
    double[] transform(double[]... noises) {
        double[] logDensities = ofNoises(noises);
        factor.multiplyAll(noises);
        for (double[] noise : noises) {
            Vectors.addScaled(noise, 1, mean);
        }
        return logDensities;
    }

    public double logDensity(double[] position) {
        return logDensities(position)[0];
    }

    double[] logDensities(double[]... positions) {
        double[][] noises = new double[positions.length][];
        for (int i = 0; i < noises.length; i++) {
            noises[i] = Vectors.difference(positions[i], mean);
        }
        factor.solveAll(noises);
        return ofNoises(noises);
    }

    private double[] ofNoises(double[][] noises) {
        double[] logDensities = new double[noises.length];
        for (int i = 0; i < noises.length; i++) {
            logDensities[i] = logPeak - Vectors.dot(noises[i], noises[i]) / 2;
        }
        return logDensities;
    }
}
