package org.kemiri.internal.linalg;

import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;

/** Moves matrices between the IR's column-major buffers and EJML's row-major storage, which grows and is reused. */
final class Dense {
    private Dense() {}

    static DMatrixRMaj empty() {
        return new DMatrixRMaj(1, 1);
    }

    static DMatrixRMaj read(double[] source, int rows, int columns, DMatrixRMaj target) {
        target.reshape(rows, columns);
        for (int j = 0; j < columns; j++) {
            for (int i = 0; i < rows; i++) {
                target.unsafe_set(i, j, source[i + j * rows]);
            }
        }
        return target;
    }

    static void write(DMatrixRMaj source, Buffer target) {
        target.resize(source.getNumElements());
        for (int j = 0; j < source.numCols; j++) {
            for (int i = 0; i < source.numRows; i++) {
                target.reals[i + j * source.numRows] = source.unsafe_get(i, j);
            }
        }
    }

    static void add(double factor, DMatrixRMaj source, double @Nullable [] adjoint) {
        for (int j = 0; adjoint != null && j < source.numCols; j++) {
            for (int i = 0; i < source.numRows; i++) {
                adjoint[i + j * source.numRows] += factor * source.unsafe_get(i, j);
            }
        }
    }

    /** Iterative factorisations may not end on anything else. */
    static void requireFinite(String function, Buffer matrix) {
        for (int i = 0; i < matrix.length; i++) {
            if (!Double.isFinite(matrix.reals[i])) {
                throw new Failure(Check.REJECT, function + ": the matrix must be finite, but holds " + matrix.reals[i]);
            }
        }
    }

    /** A quotient in a derivative. Eigenvalues that stay tied have no basis of their own to turn, so it is 0 at a tie. */
    static double quotient(double adjoint, double gap) {
        return gap == 0 ? 0 : adjoint / gap;
    }

    /** The sign that makes a column's first clearly non-zero element positive, so that it varies smoothly. */
    static double orientation(double[] unitVector, int from, int length) {
        for (int i = from; i < from + length; i++) {
            if (Math.abs(unitVector[i]) > 1e-8) {
                return Math.signum(unitVector[i]);
            }
        }
        return 1;
    }
}
