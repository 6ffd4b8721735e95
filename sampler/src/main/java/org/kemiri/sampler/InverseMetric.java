package org.kemiri.sampler;

import java.util.stream.IntStream;
import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.hamiltonian.DenseMetric;
import org.kemiri.sampler.internal.hamiltonian.LowRankMetric;

/**
 * The sampler's idea of the posterior covariance, on unconstrained space. Immutable: arrays are copied in and out.
 * Constructors throw a {@link org.kemiri.KemiriException} for a matrix that is not positive definite.
 */
public sealed interface InverseMetric {
    int dimension();

    /** The diagonal of the matrix. */
    double[] variances();

    /** The whole matrix, by rows. */
    double[][] covariance();

    record Diagonal(double[] variances) implements InverseMetric {
        public Diagonal {
            variances = positive(variances);
        }

        @Override
        public int dimension() {
            return variances.length;
        }

        @Override
        public double[] variances() {
            return variances.clone();
        }

        @Override
        public double[][] covariance() {
            double[][] matrix = new double[variances.length][variances.length];
            for (int i = 0; i < variances.length; i++) {
                matrix[i][i] = variances[i];
            }
            return matrix;
        }
    }

    record Dense(double[][] covariance) implements InverseMetric {
        public Dense {
            covariance = DenseMetric.symmetricPositiveDefinite(covariance);
        }

        @Override
        public int dimension() {
            return covariance.length;
        }

        @Override
        public double[] variances() {
            return IntStream.range(0, dimension())
                    .mapToDouble(i -> covariance[i][i])
                    .toArray();
        }

        @Override
        public double[][] covariance() {
            return Vectors.copy(covariance);
        }
    }

    /**
     * The matrix D (I + sum of (eigenvalue - 1) u u') D, where D has {@code scales} on its diagonal and u runs over
     * the orthonormal {@code directions}.
     */
    record LowRank(double[] scales, double[][] directions, double[] eigenvalues) implements InverseMetric {
        public LowRank {
            scales = positive(scales);
            eigenvalues = positive(eigenvalues);
            directions = Vectors.copy(directions);
            LowRankMetric.requireOrthonormal(directions, eigenvalues.length, scales.length);
        }

        @Override
        public int dimension() {
            return scales.length;
        }

        @Override
        public double[] scales() {
            return scales.clone();
        }

        @Override
        public double[][] directions() {
            return Vectors.copy(directions);
        }

        @Override
        public double[] eigenvalues() {
            return eigenvalues.clone();
        }

        @Override
        public double[] variances() {
            return new LowRankMetric(scales, directions, eigenvalues).variances();
        }

        @Override
        public double[][] covariance() {
            return new LowRankMetric(scales, directions, eigenvalues).covariance();
        }
    }

    private static double[] positive(double[] values) {
        double[] copy = values.clone();
        for (double value : copy) {
            Require.positive(value, "each variance, scale and eigenvalue of an inverse metric");
        }
        return copy;
    }
}
