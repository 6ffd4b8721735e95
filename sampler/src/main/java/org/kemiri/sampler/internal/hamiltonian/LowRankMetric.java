package org.kemiri.sampler.internal.hamiltonian;

import org.kemiri.KemiriException;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.parts.Metric;

/**
 * S = D F(1) D, where D is diagonal and F(q) = I + sum of (eigenvalue^q - 1) u u' over orthonormal directions u. With
 * no directions it is the diagonal metric.
 */
public final class LowRankMetric implements Metric {
    private final double[] scales;
    private final double[] squaredScales;
    private final double[][] directions;
    private final double[][] scaledDirections;
    private final double[] eigenvalues;
    private final double[] inverseScales;
    // The coefficients of F(1), F(1/2) and F(-1/2).
    private final double[] multiplyWeights;
    private final double[] velocityWeights;
    private final double[] momentumWeights;

    /** Keeps the arrays. */
    public LowRankMetric(double[] scales, double[][] directions, double[] eigenvalues) {
        this.scales = scales;
        this.directions = directions;
        this.eigenvalues = eigenvalues;
        squaredScales = scaled(scales);
        scaledDirections = new double[directions.length][];
        multiplyWeights = new double[directions.length];
        velocityWeights = new double[directions.length];
        momentumWeights = new double[directions.length];
        for (int k = 0; k < directions.length; k++) {
            scaledDirections[k] = scaled(directions[k]);
            multiplyWeights[k] = eigenvalues[k] - 1;
            velocityWeights[k] = Math.sqrt(eigenvalues[k]) - 1;
            momentumWeights[k] = 1 / Math.sqrt(eigenvalues[k]) - 1;
        }
        inverseScales = new double[scales.length];
        for (int i = 0; i < scales.length; i++) {
            inverseScales[i] = 1 / scales[i];
        }
    }

    public static LowRankMetric ofScales(double[] scales) {
        return new LowRankMetric(scales, new double[0][], new double[0]);
    }

    public static LowRankMetric ofVariances(double[] variances) {
        double[] scales = new double[variances.length];
        for (int i = 0; i < scales.length; i++) {
            scales[i] = Math.sqrt(variances[i]);
        }
        return ofScales(scales);
    }

    public static void requireOrthonormal(double[][] directions, int rank, int dimension) {
        boolean sound = directions.length == rank;
        for (int k = 0; sound && k < rank; k++) {
            sound = directions[k].length == dimension;
            for (int other = 0; sound && other <= k; other++) {
                sound = Math.abs(Vectors.dot(directions[k], directions[other]) - (other == k ? 1 : 0)) < 1e-8;
            }
        }
        if (!sound) {
            throw new KemiriException("a low-rank inverse metric with " + rank + " eigenvalues needs as many"
                    + " orthonormal directions of length " + dimension);
        }
    }

    @Override
    public void multiply(double[] vector, double[] product) {
        apply(squaredScales, scaledDirections, multiplyWeights, vector, product);
    }

    @Override
    public void velocity(double[] noise, double[] velocity) {
        apply(scales, directions, velocityWeights, noise, velocity);
    }

    private void apply(double[] diagonal, double[][] along, double[] weights, double[] vector, double[] product) {
        for (int i = 0; i < product.length; i++) {
            product[i] = diagonal[i] * vector[i];
        }
        for (int k = 0; k < along.length; k++) {
            Vectors.addScaled(product, weights[k] * Vectors.dot(along[k], vector), scaledDirections[k]);
        }
    }

    @Override
    public void momentum(double[] noise, double[] momentum) {
        for (int k = 0; k < directions.length; k++) {
            double[] direction = directions[k];
            Vectors.addScaled(noise, momentumWeights[k] * Vectors.dot(direction, noise), direction);
        }
        for (int i = 0; i < momentum.length; i++) {
            momentum[i] = noise[i] * inverseScales[i];
        }
    }

    @Override
    public double kineticEnergy(double[] velocity) {
        double squares = 0;
        for (int i = 0; i < velocity.length; i++) {
            double scaled = velocity[i] * inverseScales[i];
            squares += scaled * scaled;
        }
        for (int k = 0; k < directions.length; k++) {
            double along = 0;
            for (int i = 0; i < velocity.length; i++) {
                along += directions[k][i] * velocity[i] * inverseScales[i];
            }
            squares += (1 / eigenvalues[k] - 1) * along * along;
        }
        return 0.5 * squares;
    }

    public int rank() {
        return directions.length;
    }

    public double[] scales() {
        return scales;
    }

    public double[][] directions() {
        return directions;
    }

    public double[] eigenvalues() {
        return eigenvalues;
    }

    /** The same metric multiplied out, which is faster once the rank passes half the dimension. */
    public DenseMetric toDense() {
        double[][] momentumFactor = power(momentumWeights);
        double[][] velocityFactor = power(velocityWeights);
        for (int i = 0; i < scales.length; i++) {
            Vectors.scale(momentumFactor[i], inverseScales[i]);
            Vectors.scale(velocityFactor[i], scales[i]);
        }
        return new DenseMetric(covariance(), momentumFactor, velocityFactor);
    }

    @Override
    public double[] variances() {
        double[] variances = squaredScales.clone();
        for (int k = 0; k < rank(); k++) {
            for (int i = 0; i < variances.length; i++) {
                variances[i] += (eigenvalues[k] - 1) * scaledDirections[k][i] * scaledDirections[k][i];
            }
        }
        return variances;
    }

    @Override
    public double[][] covariance() {
        double[][] matrix = power(multiplyWeights);
        for (int i = 0; i < matrix.length; i++) {
            for (int j = 0; j <= i; j++) {
                matrix[i][j] *= scales[i] * scales[j];
                matrix[j][i] = matrix[i][j];
            }
        }
        return matrix;
    }

    private double[][] power(double[] weights) {
        double[][] matrix = Vectors.zeros(scales.length, scales.length);
        for (int k = 0; k < rank(); k++) {
            for (int i = 0; i < matrix.length; i++) {
                Vectors.addScaled(matrix[i], weights[k] * directions[k][i], directions[k]);
            }
        }
        for (int i = 0; i < matrix.length; i++) {
            matrix[i][i] += 1;
        }
        return matrix;
    }

    private double[] scaled(double[] vector) {
        double[] result = new double[vector.length];
        for (int i = 0; i < result.length; i++) {
            result[i] = scales[i] * vector[i];
        }
        return result;
    }
}
