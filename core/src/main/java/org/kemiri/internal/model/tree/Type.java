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

        private Basic(String keyword) {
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
        Type leaf = leaf();
        return arrayRank() + (leaf == MATRIX ? 2 : leaf.isVector() ? 1 : 0);
    }

    default boolean isScalar() {
        return this == INT || this == REAL;
    }

    /** Whether this is a vector or a row vector. */
    default boolean isVector() {
        return this == VECTOR || this == ROW_VECTOR;
    }

    /** Whether this is a scalar, a vector, a matrix or an array of them. */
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

    /** How many ints must become reals to give {@code wanted}, or {@link #NEVER}. */
    default int promotionsTo(Type wanted) {
        if (this instanceof Array from && wanted instanceof Array to) {
            return from.element().promotionsTo(to.element());
        }
        if (this instanceof Tuple from && wanted instanceof Tuple to) {
            return promotions(from.slots(), to.slots());
        }
        return equals(wanted) ? 0 : this == INT && wanted == REAL ? 1 : NEVER;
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
