package org.kemiri.stan.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Operator;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;

/** A statement as written, before names and types are known. */
public sealed interface Statement {
    Span span();

    record Declarations(List<Declarator> declarators, Span span) implements Statement {}

    record Declarator(TypeTerm type, Token name, @Nullable ParsedExpr initial) {}

    /** Plain or compound; {@code target +=} and {@code jacobian +=} are parsed as this too. */
    record Assignment(ParsedExpr place, @Nullable Operator operator, ParsedExpr value, Span span)
            implements Statement {}

    /** It is truncated if either bound is present. */
    record Tilde(
            ParsedExpr variate,
            Token family,
            List<ParsedExpr> arguments,
            @Nullable ParsedExpr lower,
            @Nullable ParsedExpr upper,
            Span span)
            implements Statement {}

    record Invoke(ParsedExpr.Apply call, Span span) implements Statement {}

    record Block(List<Statement> statements, Span span) implements Statement {}

    record Profile(String name, Block body, Span span) implements Statement {}

    record If(
            ParsedExpr condition,
            Statement ifTrue,
            @Nullable Statement ifFalse,
            Span span) implements Statement {}

    record While(ParsedExpr condition, Statement body, Span span) implements Statement {}

    /** Over {@code first:last}, or over the container {@code first} if there is no {@code last}. */
    record For(Token variable, ParsedExpr first, @Nullable ParsedExpr last, Statement body, Span span)
            implements Statement {}

    /** {@code break} or {@code continue}. */
    record Jump(boolean isBreak, Span span) implements Statement {}

    record Return(@Nullable ParsedExpr value, Span span) implements Statement {}

    record Message(Stmt.Message.Kind kind, List<ParsedExpr> parts, Span span) implements Statement {}
}
