package org.kemiri.internal.model.tree;

import java.util.List;
import java.util.stream.Stream;

/** A type as declared, with its sizes and constraints. */
public sealed interface SizedType {
    Type type();

    /** With no constraint. It must hold no tuple. */
    static SizedType of(Type type, List<Expr> sizes) {
        return type instanceof Type.Array array
                ? new Array(sizes.get(0), of(array.element(), sizes.subList(1, sizes.size())))
                : new Leaf(type, sizes, Constraint.Structure.NONE);
    }

    /** What is left once all array dimensions are removed. */
    default SizedType leaf() {
        return this instanceof Array array ? array.element().leaf() : this;
    }

    /** The same sizes, with real in place of int, and no constraint. It must hold no tuple. */
    default SizedType asReal() {
        return this instanceof Array array
                ? new Array(array.size(), array.element().asReal())
                : new Leaf(type().asReal(), sizes(), Constraint.Structure.NONE);
    }

    /** The constraint on the elements; a tuple has none of its own. */
    default Constraint constraint() {
        return this instanceof Array array ? array.element().constraint() : Constraint.Structure.NONE;
    }

    /** The size for each index: array dimensions, then rows and columns. */
    default List<Expr> sizes() {
        return this instanceof Array array
                ? Stream.concat(Stream.of(array.size()), array.element().sizes().stream())
                        .toList()
                : List.of();
    }

    /**
     * A scalar, vector or matrix. It has as many sizes as its rank, so {@code cov_matrix[K]} has K
     * twice.
     */
    record Leaf(Type type, List<Expr> sizes, Constraint constraint) implements SizedType {}

    record Array(Expr size, SizedType element) implements SizedType {
        @Override
        public Type type() {
            return element.type().array();
        }
    }

    record Tuple(List<SizedType> slots) implements SizedType {
        @Override
        public Type type() {
            return new Type.Tuple(slots.stream().map(SizedType::type).toList());
        }
    }
}
