package org.kemiri.stan.internal.ast;

import java.util.List;

/** A type as declared, with its sizes and constraints. */
public sealed interface SizedType {
    Type type();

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
