package org.kemiri.sampler.internal.adapt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.kemiri.sampler.internal.Eigen;
import org.kemiri.sampler.internal.Vectors;

/** Orthonormal directions, each with the variance that the metric should give it. */
record Directions(double[][] vectors, double[] eigenvalues) {
    static final Directions NONE = new Directions(new double[0][], new double[0]);

    private static final double RIDGE = 1e-10;
    /** Beyond this, rounding would make the momentum's covariance disagree with the metric. */
    private static final double EIGENVALUE_LIMIT = 1e6;

    /**
     * Diagonalises the M for which M cov(g) M = cov(x). For a normal target it is the covariance, from any d + 1 draws
     * in general position. Both come as an array for each coordinate. A factorisation that fails gives no directions.
     */
    static Directions solve(double[][] x, double[][] g) {
        // With cov(g) = L L' and L' cov(x) L = Z D Z', M = B B' for B = inverse(L') Z D^(1/4).
        int size = x.length;
        var cholesky = new CholeskyDecompositionInner_DDRM(true);
        if (size == 0 || !cholesky.decompose(scatter(g))) {
            return NONE;
        }
        DMatrixRMaj lower = cholesky.getT(null);
        Directions inner = eigen(CommonOps_DDRM.multTransA(lower, CommonOps_DDRM.mult(scatter(x), lower, null), null));
        if (inner.eigenvalues.length == 0) {
            return NONE;
        }
        double largest = 0;
        for (double eigenvalue : inner.eigenvalues) {
            largest = Math.max(largest, eigenvalue);
        }
        for (int k = 0; k < size; k++) {
            TriangularSolver_DDRM.solveTranL(lower.data, inner.vectors[k], size);
            Vectors.scale(inner.vectors[k], Math.sqrt(Math.sqrt(Math.max(inner.eigenvalues[k], 1e-15 * largest))));
        }
        return eigen(dotProducts(Vectors.transposed(inner.vectors)));
    }

    /** The same within the span of an orthonormal basis, from an array for each draw. */
    static Directions solve(double[][] x, double[][] g, double[][] basis) {
        Directions inside = solve(project(basis, x), project(basis, g));
        double[][] vectors = new double[inside.vectors.length][x[0].length];
        for (int k = 0; k < vectors.length; k++) {
            for (int j = 0; j < basis.length; j++) {
                Vectors.addScaled(vectors[k], inside.vectors[k][j], basis[j]);
            }
        }
        return new Directions(vectors, inside.eigenvalues);
    }

    /** Measures each direction again on other draws. One that changes from slow to stiff, or back, gets variance 1. */
    Directions confirmedBy(double[][] x, double[][] g) {
        double[][] alongX = project(vectors, x);
        double[][] alongG = project(vectors, g);
        double[] measured = new double[vectors.length];
        for (int k = 0; k < vectors.length; k++) {
            double ofDraws = Vectors.variance(alongX[k], 0, x.length);
            double ofGradients = Vectors.variance(alongG[k], 0, g.length);
            double variance = Math.sqrt(ofDraws / ofGradients);
            measured[k] = (variance - 1) * (eigenvalues[k] - 1) > 0 ? variance : 1;
        }
        return new Directions(vectors, measured);
    }

    int rank() {
        return vectors.length;
    }

    Directions first(int rank) {
        int kept = Math.min(rank, rank());
        return new Directions(Arrays.copyOf(vectors, kept), Arrays.copyOf(eigenvalues, kept));
    }

    /** The directions whose variance differs from 1 by more than the factor {@code cutOff}, strongest first. */
    Directions beyond(double cutOff) {
        List<Integer> kept = new ArrayList<>();
        for (int k = 0; k < vectors.length; k++) {
            if (strength(k) > cutOff) {
                kept.add(k);
            }
        }
        kept.sort((a, b) -> Double.compare(strength(b), strength(a)));
        int rank = kept.size();
        Directions result = new Directions(new double[rank][], new double[rank]);
        for (int k = 0; k < rank; k++) {
            result.vectors[k] = vectors[kept.get(k)];
            result.eigenvalues[k] =
                    Math.max(1 / EIGENVALUE_LIMIT, Math.min(EIGENVALUE_LIMIT, eigenvalues[kept.get(k)]));
        }
        return result;
    }

    private double strength(int k) {
        return Math.max(eigenvalues[k], 1 / Math.abs(eigenvalues[k]));
    }

    private static double[][] project(double[][] rows, double[][] basis) {
        double[][] coordinates = Vectors.zeros(rows.length, basis.length);
        for (int row = 0; row < rows.length; row++) {
            for (int j = 0; j < basis.length; j++) {
                coordinates[row][j] = Vectors.dot(rows[row], basis[j]);
            }
        }
        return coordinates;
    }

    private static DMatrixRMaj scatter(double[][] columns) {
        DMatrixRMaj sums = dotProducts(columns);
        double ridge = RIDGE * CommonOps_DDRM.trace(sums) / sums.numRows;
        for (int i = 0; i < sums.numRows; i++) {
            sums.add(i, i, ridge);
        }
        return sums;
    }

    private static DMatrixRMaj dotProducts(double[][] vectors) {
        DMatrixRMaj products = new DMatrixRMaj(vectors.length, vectors.length);
        for (int i = 0; i < vectors.length; i++) {
            for (int j = 0; j <= i; j++) {
                double product = Vectors.dot(vectors[i], vectors[j]);
                products.set(i, j, product);
                products.set(j, i, product);
            }
        }
        return products;
    }

    private static Directions eigen(DMatrixRMaj symmetric) {
        Eigen eigen = Eigen.of(symmetric);
        return eigen == null ? NONE : new Directions(eigen.vectors(), eigen.values());
    }
}
