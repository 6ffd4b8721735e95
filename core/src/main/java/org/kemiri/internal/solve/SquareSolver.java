package org.kemiri.internal.solve;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_DDRM;

/** Factors a square matrix once and solves many systems with it, in reused storage. */
final class SquareSolver {
    private final LUDecompositionAlt_DDRM lu = new LUDecompositionAlt_DDRM();
    private final DMatrixRMaj matrix;
    private final double[] column;

    SquareSolver(int size) {
        matrix = new DMatrixRMaj(size, size);
        column = new double[size];
    }

    /** The matrix, row by row, to be filled before {@link #factor}. */
    double[] entries() {
        return matrix.data;
    }

    void factor() {
        lu.decompose(matrix);
    }

    /** Solves in place for the slice at the offset. A singular matrix leaves it not finite. */
    void solve(double[] values, int offset) {
        System.arraycopy(values, offset, column, 0, column.length);
        lu._solveVectorInternal(column);
        System.arraycopy(column, 0, values, offset, column.length);
    }
}
