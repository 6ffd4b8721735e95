package org.kemiri.internal.model.tree;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A Stan type without sizes or constraints. {@code toString} spells it as Stan does. */
public sealed interface Type {
    Type INT = new Basic("int");
    Type REAL = new Basic("real");
    Type VECTOR = new Basic("vector");
    Type ROW_VECTOR = new Basic("row_vector");
    Type MATRIX = new Basic("matrix");
    Type COMPLEX = new Basic(REAL, "complex");
    Type COMPLEX_VECTOR = new Basic(VECTOR, "complex_vector");
    Type COMPLEX_ROW_VECTOR = new Basic(ROW_VECTOR, "complex_row_vector");
    Type COMPLEX_MATRIX = new Basic(MATRIX, "complex_matrix");
    Type VOID = new Basic("void");

    /** Of literals in print, reject and fatal_error only. */
    Type STRING = new Basic("string");

    /** What {@link #promotionsTo} returns where there is no conversion. */
    int NEVER = -1;

    /**
     * The types that have no parts of another type, compared by identity. It is no enum, because the constants above
     * would be null if that enum were initialised first.
     */
    final class Basic implements Type {
        private final String keyword;
        private final @Nullable Type realPart;

        private Basic(String keyword) {
            this(null, keyword);
        }

        private Basic(@Nullable Type realPart, String keyword) {
            this.realPart = realPart;
            this.keyword = keyword;
        }

        @Override
        public String toString() {
            return keyword;
        }
    }

    /** One array dimension: {@code array[,] real} is an array of arrays. */
    record Array(Type element) implements Type {
        // Linking a record's generated equals costs tens of milliseconds, which every program would pay.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Array array && element.equals(array.element);
        }

        @Override
        public int hashCode() {
            return element.hashCode() + 1;
        }

        @Override
        public String toString() {
            return "array[" + ",".repeat(arrayRank() - 1) + "] " + leaf();
        }
    }

    record Tuple(List<Type> slots) implements Type {
        @Override
        public String toString() {
            return slots.stream().map(Type::toString).collect(Collectors.joining(", ", "tuple(", ")"));
        }
    }

    /** The type of a user's function that is passed to a solver, reduce_sum or map_rect. */
    record Function(Signature signature) implements Type {
        @Override
        public String toString() {
            return signature.parameterList() + " => " + signature.result();
        }
    }

    default Type array() {
        return new Array(this);
    }

    /** This type inside {@code rank} more array dimensions, which may be none. */
    default Type array(int rank) {
        return rank == 0 ? this : array().array(rank - 1);
    }

    default int arrayRank() {
        return this instanceof Array array ? 1 + array.element().arrayRank() : 0;
    }

    /** What is left once all array dimensions are removed. */
    default Type leaf() {
        return this instanceof Array array ? array.element().leaf() : this;
    }

    /** How many indices reach a scalar or tuple: array dimensions, then rows and columns. */
    default int rank() {
        Type leaf = leaf().realPart();
        return arrayRank() + (leaf == MATRIX ? 2 : leaf.isVector() ? 1 : 0);
    }

    default boolean isScalar() {
        return this == INT || this == REAL;
    }

    /** Whether this is a vector or a row vector. */
    default boolean isVector() {
        return this == VECTOR || this == ROW_VECTOR;
    }

    /** Whether this is one of the complex types or an array of one. None is a scalar, a vector or numeric here. */
    default boolean isComplex() {
        return leaf() instanceof Basic basic && basic.realPart != null;
    }

    /** The type of a complex value's real part, and of its imaginary part. Any other type gives itself. */
    default Type realPart() {
        return leaf() instanceof Basic basic && basic.realPart != null ? basic.realPart.array(arrayRank()) : this;
    }

    /** The same shape with complex numbers in place of ints or reals. Any type that is not numeric gives itself. */
    default Type asComplex() {
        Type leaf = leaf();
        Type complex = leaf.isScalar()
                ? COMPLEX
                : leaf == VECTOR
                        ? COMPLEX_VECTOR
                        : leaf == ROW_VECTOR ? COMPLEX_ROW_VECTOR : leaf == MATRIX ? COMPLEX_MATRIX : leaf;
        return complex.array(arrayRank());
    }

    /** Whether this is an int, a real, a vector or matrix of reals, or an array of them. */
    default boolean isNumeric() {
        Type leaf = leaf();
        return leaf.isScalar() || leaf.isVector() || leaf == MATRIX;
    }

    /** Whether every number inside is an int. */
    default boolean isIntegral() {
        return leaf() instanceof Tuple tuple ? tuple.slots().stream().allMatch(Type::isIntegral) : leaf() == INT;
    }

    /** The same shape with real in place of int. */
    default Type asReal() {
        if (this instanceof Array array) {
            return array.element().asReal().array();
        }
        if (this instanceof Tuple tuple) {
            return new Tuple(tuple.slots().stream().map(Type::asReal).toList());
        }
        return this == INT ? REAL : this;
    }

    /** How many steps from int to real, or from real to complex, give {@code wanted}; or {@link #NEVER}. */
    default int promotionsTo(Type wanted) {
        if (this instanceof Array from && wanted instanceof Array to) {
            return from.element().promotionsTo(to.element());
        }
        if (this instanceof Tuple from && wanted instanceof Tuple to) {
            return promotions(from.slots(), to.slots());
        }
        if (this == INT) {
            return wanted == INT ? 0 : wanted == REAL ? 1 : wanted == COMPLEX ? 2 : NEVER;
        }
        return equals(wanted) ? 0 : this == wanted.realPart() ? 1 : NEVER;
    }

    default boolean promotesTo(Type wanted) {
        return promotionsTo(wanted) != NEVER;
    }

    /** The promotions summed over a list, or {@link #NEVER} if the lengths or any types clash. */
    static int promotions(List<Type> found, List<Type> wanted) {
        if (found.size() != wanted.size()) {
            return NEVER;
        }
        int total = 0;
        for (int i = 0; i < found.size(); i++) {
            int count = found.get(i).promotionsTo(wanted.get(i));
            if (count == NEVER) {
                return NEVER;
            }
            total += count;
        }
        return total;
    }
}
