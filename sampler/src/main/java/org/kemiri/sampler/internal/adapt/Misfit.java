package org.kemiri.sampler.internal.adapt;

import org.kemiri.sampler.internal.hamiltonian.Metric;

/**
 * How well an inverse metric S describes draws x and their gradients g. For a normal with covariance S, x + S g is
 * always the centre.
 *
 * @param centre the mean of x + S g
 * @param variances the diagonal of S
 * @param largest the largest var(x + S g) / S over the coordinates: 0 for that normal, and 1 to 10 in hierarchical models
 * @param total the sum of the same
 */
record Misfit(double[] centre, double[] variances, double largest, double total, int draws) {
    static final Misfit UNKNOWN = new Misfit(new double[0], new double[0], 0, 0, 0);

    private static final int DRAWS_USED = 100;
    /** A metric can make fewer look normal. */
    private static final int FEWEST_DRAWS = 30;

    private static final double NEARLY_NORMAL = 0.5;

    boolean isUnder(double limit) {
        return draws >= FEWEST_DRAWS && largest < limit;
    }

    boolean isNearlyNormal() {
        return isUnder(NEARLY_NORMAL);
    }

    /** For {@link FisherFit#fit}. On a normal the fit is exact, and any error left in it makes quarter turns fail. */
    double noise() {
        return draws < FEWEST_DRAWS ? 1.4 : Math.max(1.1, Math.min(2, 1 + 0.6 * largest));
    }

    static Misfit of(Metric metric, double[][] positions, double[][] gradients) {
        int dimension = positions[0].length;
        double[] residual = new double[dimension];
        double[] means = new double[dimension];
        double[] squares = new double[dimension];
        int count = 0;
        for (int draw = 0; draw < positions.length; draw += 1 + positions.length / DRAWS_USED) {
            metric.multiply(gradients[draw], residual);
            double[] position = positions[draw];
            double weight = 1.0 / ++count;
            for (int i = 0; i < dimension; i++) {
                double deviation = position[i] + residual[i] - means[i];
                means[i] += weight * deviation;
                squares[i] += (1 - weight) * deviation * deviation;
            }
        }
        double[] variances = metric.variances();
        double largest = 0, total = 0;
        for (int i = 0; i < dimension; i++) {
            double ratio = squares[i] / (count - 1) / variances[i];
            largest = ratio > largest ? ratio : largest;
            total += ratio;
        }
        return new Misfit(means, variances, largest, total, positions.length);
    }
}
