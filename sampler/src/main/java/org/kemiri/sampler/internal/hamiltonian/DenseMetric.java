package org.kemiri.sampler.internal.hamiltonian;

import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.kemiri.KemiriException;
import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.parts.Metric;

/** A metric whose inverse S is stored in full. */
public final class DenseMetric implements Metric {
    private final SquareMatrix covariance;
    /** Any B for which B B' is the inverse of S. */
    private final SquareMatrix momentumFactor;
    /** S B. */
    private final SquareMatrix velocityFactor;

    DenseMetric(double[][] covariance, double[][] momentumFactor, double[][] velocityFactor) {
        this.velocityFactor = new SquareMatrix(velocityFactor);
        this.covariance = new SquareMatrix(covariance);
        this.momentumFactor = new SquareMatrix(momentumFactor);
    }

    /**
     * Keeps the array.
     *
     * @throws KemiriException if the matrix is not positive definite
     */
    public static DenseMetric of(double[][] covariance) {
        return tryOf(covariance).orElseThrow(() -> new KemiriException("the inverse metric is not positive definite"));
    }

    public static Optional<DenseMetric> tryOf(double[][] covariance) {
        int dimension = covariance.length;
        if (dimension == 0) {
            return Optional.of(new DenseMetric(covariance, covariance, covariance));
        }
        var cholesky = new CholeskyDecompositionInner_DDRM(true);
        if (!cholesky.decompose(new DMatrixRMaj(covariance))) {
            return Optional.empty();
        }
        DMatrixRMaj lower = cholesky.getT(null);
        double[][] velocityFactor = lower.get2DData();
        TriangularSolver_DDRM.invertLower(lower.data, dimension);
        return Vectors.isFinite(lower.data)
                ? Optional.of(new DenseMetric(
                        covariance, CommonOps_DDRM.transpose(lower, null).get2DData(), velocityFactor))
                : Optional.empty();
    }

    /** An exactly symmetric copy of a matrix that a user gave, perhaps rounded to six digits. */
    public static double[][] symmetricPositiveDefinite(double[][] matrix) {
        double[][] copy = Vectors.copy(matrix);
        for (int i = 0; i < copy.length; i++) {
            if (copy[i].length != copy.length) {
                throw Require.refusal("each row of the inverse metric", copy.length + " long", copy[i].length);
            }
            Require.positive(copy[i][i], "the diagonal of the inverse metric");
            for (int j = 0; j < i; j++) {
                if (!(Math.abs(copy[i][j] - copy[j][i]) <= 1e-5 * Math.sqrt(copy[i][i] * copy[j][j]))) {
                    throw new KemiriException("the inverse metric is not symmetric: [" + (i + 1) + "," + (j + 1)
                            + "] is " + copy[i][j] + ", but [" + (j + 1) + "," + (i + 1) + "] is " + copy[j][i]);
                }
                copy[j][i] = copy[i][j];
            }
        }
        return of(copy).covariance.rows;
    }

    @Override
    public void multiply(double[] vector, double[] product) {
        covariance.multiply(vector, product);
    }

    @Override
    public void momentum(double[] noise, double[] momentum) {
        momentumFactor.multiply(noise, momentum);
    }

    @Override
    public void velocity(double[] noise, double[] velocity) {
        velocityFactor.multiply(noise, velocity);
    }

    @Override
    public double kineticEnergy(double[] velocity) {
        double squares = 0;
        for (int j = 0; j < velocity.length; j++) {
            double noise = 0;
            for (int i = 0; i < velocity.length; i++) {
                noise += momentumFactor.rows[i][j] * velocity[i];
            }
            squares += noise * noise;
        }
        return 0.5 * squares;
    }

    @Override
    public double[] variances() {
        double[] variances = new double[covariance.rows.length];
        for (int i = 0; i < variances.length; i++) {
            variances[i] = covariance.rows[i][i];
        }
        return variances;
    }

    @Override
    public double[][] covariance() {
        return covariance.rows;
    }
}
