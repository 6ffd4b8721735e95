package org.kemiri.internal.model.tree;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a declaration says of its values. A bound, offset or multiplier is a scalar, or has the type
 * of the whole variable (or tuple slot), array dimensions included. It is real unless the variable
 * is int.
 */
public sealed interface Constraint {
    /** At least one bound is present. */
    record Bounds(@Nullable Expr lower, @Nullable Expr upper) implements Constraint {}

    /** At least one part is present. */
    record Affine(@Nullable Expr offset, @Nullable Expr multiplier) implements Constraint {}

    /**
     * The variable's density statements hold normalised laws, and reach each of its elements once, before anything reads
     * it. A parameter lies in their support, and gets its value from them.
     *
     * @param isFree whether a parameter's coordinates are its values
     * @param fillsGaps whether the parameter stands for missing data, so that its density is part of the likelihood
     */
    record ByLaw(Structure structure, boolean isFree, boolean nonCentred, boolean fillsGaps) implements Constraint {}

    /** No constraint, or one that the type's keyword names. */
    enum Structure implements Constraint {
        NONE,
        ORDERED,
        POSITIVE_ORDERED,
        SIMPLEX,
        UNIT_VECTOR,
        SUM_TO_ZERO_VECTOR,
        SUM_TO_ZERO_MATRIX,
        CHOLESKY_FACTOR_CORR,
        CHOLESKY_FACTOR_COV,
        CORR_MATRIX,
        COV_MATRIX,
        COLUMN_STOCHASTIC_MATRIX,
        ROW_STOCHASTIC_MATRIX;

        public String keyword() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
