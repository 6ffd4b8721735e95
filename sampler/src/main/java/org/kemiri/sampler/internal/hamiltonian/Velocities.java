package org.kemiri.sampler.internal.hamiltonian;

import java.util.random.RandomGenerator;
import org.kemiri.sampler.internal.Vectors;

/** Fresh velocities under a metric. In few dimensions they are made in batches, which keeps each iteration short. */
final class Velocities {
    private static final int NUMBERS_IN_BATCH = 128;
    private static final int LARGEST_BATCH = 32;

    private final RandomGenerator rng;
    private final double[][] noises;
    private final double[][] velocities;
    private final double[] squaredNorms;
    private int latest;

    Velocities(int dimension, RandomGenerator rng) {
        this.rng = rng;
        int batch = Math.max(1, Math.min(LARGEST_BATCH, NUMBERS_IN_BATCH / Math.max(1, dimension)));
        noises = Vectors.zeros(batch, dimension);
        velocities = Vectors.zeros(batch, dimension);
        squaredNorms = new double[batch];
        discard();
    }

    /** Drops those that were made for an earlier metric. */
    void discard() {
        latest = noises.length;
    }

    /** The array is good until the next call. */
    double[] next(Metric metric) {
        if (++latest >= noises.length) {
            refill(metric);
        }
        return velocities[latest];
    }

    private void refill(Metric metric) {
        Ziggurat.fill(rng, noises, squaredNorms);
        for (int draw = 0; draw < noises.length; draw++) {
            metric.velocity(noises[draw], velocities[draw]);
        }
        latest = 0;
    }

    double kineticEnergy() {
        return 0.5 * squaredNorms[latest];
    }

    /** Gives the point the latest velocity and its momentum, both times {@code scale}. It uses that velocity up. */
    void giveTo(Point point, Metric metric, double scale) {
        double[] velocity = velocities[latest], momentum = point.momentum;
        metric.momentum(noises[latest], momentum);
        for (int i = 0; i < velocity.length; i++) {
            point.velocity[i] = scale * velocity[i];
            momentum[i] *= scale;
        }
        point.kineticEnergy = scale * scale * kineticEnergy();
    }
}
