package org.kemiri.internal.model.tree;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What selects along one dimension, counting from 1. */
public sealed interface Index {
    List<Expr> children();

    /** An int, which drops the dimension. */
    record Single(Expr position) implements Index {
        @Override
        public List<Expr> children() {
            return List.of(position);
        }
    }

    /** An {@code array[] int}. */
    record Multiple(Expr positions) implements Index {
        @Override
        public List<Expr> children() {
            return List.of(positions);
        }
    }

    /** {@code first:last}, both included; a missing end is that end of the dimension. */
    record Range(@Nullable Expr first, @Nullable Expr last) implements Index {
        @Override
        public List<Expr> children() {
            return Stream.of(first, last).filter(Objects::nonNull).toList();
        }
    }
}
