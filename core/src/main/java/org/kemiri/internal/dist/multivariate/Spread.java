package org.kemiri.internal.dist.multivariate;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.linalg.Factorizations;
import org.kemiri.internal.linalg.Products;
import org.kemiri.internal.linalg.Solves;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Structure;

/** The ways to give a positive definite matrix. Each is reduced to a lower Cholesky factor of what was given. */
public enum Spread {
    COVARIANCE,
    FACTOR,
    PRECISION;

    Tensor factor(Arguments call, String what, Tensor matrix) {
        if (this != FACTOR) {
            return Factorizations.cholesky(call.builder(), call.name(), what, matrix);
        }
        Sizes.square(call.builder(), call.name(), matrix);
        return call.valid(what, Structure.CHOLESKY_FACTOR_COV, matrix);
    }

    /** Half the log determinant of the covariance. */
    Node logScale(Builder builder, Tensor factor) {
        Node log = Solves.logDeterminantOfFactor(builder, factor);
        return this == PRECISION ? log.negate() : log;
    }

    /** Turns a vector, or the columns of a matrix, into values with the identity for their covariance. */
    Tensor whiten(Arguments call, Tensor factor, Tensor columns) {
        return this == PRECISION
                ? Products.multiply(call.builder(), call.name(), Shapes.transpose(factor), columns)
                : Solves.lower(call.builder(), call.name(), factor, columns);
    }

    /** The inverse of {@link #whiten}. */
    Tensor colour(Arguments call, Tensor factor, Tensor columns) {
        return this == PRECISION
                ? Solves.lowerTransposed(call.builder(), call.name(), factor, columns)
                : Products.multiply(call.builder(), call.name(), factor, columns);
    }
}
