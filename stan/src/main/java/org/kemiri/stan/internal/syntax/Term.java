package org.kemiri.stan.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Operator;
import org.kemiri.internal.model.tree.Span;

/** An expression as written, before names and types are known. */
public sealed interface Term {
    Span span();

    /** A number or a string, which needs no checking. */
    record Literal(Expr value) implements Term {
        @Override
        public Span span() {
            return value.span();
        }
    }

    record Name(String name, Span span) implements Term {}

    /** A call; {@code hasBar} if a bar follows the first argument. */
    record Apply(Token function, List<Term> arguments, boolean hasBar, Span span) implements Term {}

    record Unary(Operator operator, Term operand, Span span) implements Term {}

    record Binary(Operator operator, Term left, Term right, Span span) implements Term {}

    record Ternary(Term condition, Term ifTrue, Term ifFalse, Span span) implements Term {}

    record Subscripted(Term base, List<Subscript> subscripts, Span span) implements Term {}

    /** A range with optional ends, or else the one index {@code first}. */
    record Subscript(@Nullable Term first, @Nullable Term last, boolean isRange) {}

    /** {@code tuple.number}, counting from 1. */
    record Dot(Term tuple, int number, Span span) implements Term {}

    record ArrayOf(List<Term> elements, Span span) implements Term {}

    record RowOf(List<Term> elements, Span span) implements Term {}

    record TupleOf(List<Term> elements, Span span) implements Term {}
}
