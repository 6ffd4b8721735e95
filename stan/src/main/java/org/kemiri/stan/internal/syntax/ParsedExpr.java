package org.kemiri.stan.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Operator;
import org.kemiri.internal.model.tree.Span;

/** An expression as written, before names and types are known. */
public sealed interface ParsedExpr {
    Span span();

    /** A number or a string, which needs no checking. */
    record Literal(Expr value) implements ParsedExpr {
        @Override
        public Span span() {
            return value.span();
        }
    }

    /** A literal such as {@code 2.5i}. */
    record Imaginary(double value, Span span) implements ParsedExpr {}

    record Name(String name, Span span) implements ParsedExpr {}

    /** A call; {@code hasBar} if a bar follows the first argument. */
    record Apply(Token function, List<ParsedExpr> arguments, boolean hasBar, Span span) implements ParsedExpr {}

    record Unary(Operator operator, ParsedExpr operand, Span span) implements ParsedExpr {}

    record Binary(Operator operator, ParsedExpr left, ParsedExpr right, Span span) implements ParsedExpr {}

    record Ternary(ParsedExpr condition, ParsedExpr ifTrue, ParsedExpr ifFalse, Span span) implements ParsedExpr {}

    record Subscripted(ParsedExpr base, List<Subscript> subscripts, Span span) implements ParsedExpr {}

    /** A range with optional ends, or else the one index {@code first}. */
    record Subscript(@Nullable ParsedExpr first, @Nullable ParsedExpr last, boolean isRange) {}

    /** {@code tuple.number}, counting from 1. */
    record Dot(ParsedExpr tuple, int number, Span span) implements ParsedExpr {}

    record ArrayOf(List<ParsedExpr> elements, Span span) implements ParsedExpr {}

    record RowOf(List<ParsedExpr> elements, Span span) implements ParsedExpr {}

    record TupleOf(List<ParsedExpr> elements, Span span) implements ParsedExpr {}
}
