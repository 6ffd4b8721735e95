package org.kemiri.internal.model.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A checked statement. Old syntax, compound assignment, tuple unpacking and {@code profile} have
 * been rewritten into these forms. Conditions and loop limits are ints.
 */
public sealed interface Stmt {
    Span span();

    /** Declares one variable, in scope until the enclosing block ends. */
    record Declare(
            Variable variable, SizedType sized, @Nullable Expr initial, Span span) implements Stmt {}

    /** Names a copy of a value, whatever its sizes, until the enclosing block ends. */
    record Let(Variable variable, Expr value, Span span) implements Stmt {}

    /**
     * {@code place} is a {@link Expr.Read} inside any number of {@link Expr.Indexed} and {@link
     * Expr.Slot}. Only its outermost brackets may hold ranges or arrays.
     */
    record Assign(Expr place, Expr value, Span span) implements Stmt {}

    /** {@code target += value} or {@code jacobian += value}; a container is summed. */
    record Increment(boolean isJacobian, Expr value, Span span) implements Stmt {}

    /**
     * {@code variate ~ family(...)}: adds {@code density}, whose first argument is the variate, to the
     * target, then runs the truncation's {@code adjustment}.
     */
    record Tilde(String family, Expr.Call density, @Nullable Truncation truncation, Span span) implements Stmt {
        /** The variable of which the variate is all or part, or null if it is computed. */
        public @Nullable Variable subject() {
            return Trees.root(density.arguments().get(0));
        }
    }

    /** {@code T[lower, upper]}, with the ordinary statement that makes its change to the target. */
    record Truncation(@Nullable Expr lower, @Nullable Expr upper, Stmt adjustment) {}

    /** A call of a void function. */
    record Invoke(Expr.Call call, Span span) implements Stmt {}

    record Block(List<Stmt> statements, Span span) implements Stmt {}

    record If(Expr condition, Stmt ifTrue, @Nullable Stmt ifFalse, Span span) implements Stmt {}

    record While(Expr condition, Stmt body, Span span) implements Stmt {}

    /** Both ends are included, and {@code last} is evaluated again before every pass. */
    record For(Variable variable, Expr first, Expr last, Stmt body, Span span) implements Stmt {}

    /** Over an array's first dimension, or the reals of a vector or matrix, column by column. */
    record ForEach(Variable variable, Expr container, Stmt body, Span span) implements Stmt {}

    record Break(Span span) implements Stmt {}

    record Continue(Span span) implements Stmt {}

    record Return(@Nullable Expr value, Span span) implements Stmt {}

    /** {@code print}, {@code reject} or {@code fatal_error}. */
    record Message(Kind kind, List<Expr> parts, Span span) implements Stmt {
        public enum Kind {
            PRINT,
            REJECT,
            FATAL_ERROR
        }
    }
}
