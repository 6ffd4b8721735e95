package org.kemiri.sampler.internal;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.eig.SymmetricQRAlgorithmDecomposition_DDRM;
import org.jspecify.annotations.Nullable;

/** The eigenvalues of a symmetric matrix, with orthonormal vectors. */
public record Eigen(double[][] vectors, double[] values) {
    /** Null if the factorisation fails. It may overwrite the matrix. */
    public static @Nullable Eigen of(DMatrixRMaj symmetric) {
        var decomposition = new SymmetricQRAlgorithmDecomposition_DDRM(true);
        if (!Vectors.isFinite(symmetric.data) || !decomposition.decompose(symmetric)) {
            return null;
        }
        int size = symmetric.numRows;
        Eigen result = new Eigen(new double[size][], new double[size]);
        for (int k = 0; k < size; k++) {
            result.vectors[k] = decomposition.getEigenVector(k).data;
            result.values[k] = decomposition.getEigenvalue(k).real;
            if (!Vectors.isFinite(result.vectors[k])) {
                return null;
            }
        }
        return result;
    }
}
