package org.kemiri.stan.internal.check;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.stan.internal.ast.Expr;
import org.kemiri.stan.internal.ast.Index;
import org.kemiri.stan.internal.ast.Operator;
import org.kemiri.stan.internal.ast.Span;
import org.kemiri.stan.internal.ast.Stmt;
import org.kemiri.stan.internal.ast.Type;
import org.kemiri.stan.internal.ast.Variable;

/** Builds checked code that the user did not write, all attributed to one place in the source. */
public final class Code {
    private final Overloads overloads;
    private final Span span;

    public Code(Overloads overloads, Span span) {
        this.overloads = overloads;
        this.span = span;
    }

    public Expr integer(int value) {
        return new Expr.IntLiteral(value, span);
    }

    public Expr real(double value) {
        return new Expr.RealLiteral(value, span);
    }

    public Expr read(Variable variable) {
        return new Expr.Read(variable, span);
    }

    public Expr.Call call(String name, Expr... arguments) {
        return call(name, List.of(arguments));
    }

    public Expr.Call call(String name, List<Expr> arguments) {
        return overloads.resolve(name, name, arguments, span);
    }

    public Expr apply(Operator operator, Expr... operands) {
        return operator == Operator.AND || operator == Operator.OR
                ? new Expr.Logical(operator == Operator.AND, operands[0], operands[1], span)
                : call(operator.function(), operands);
    }

    public Expr choose(Expr condition, Expr ifTrue, Expr ifFalse) {
        return new Expr.Conditional(condition, ifTrue, ifFalse, span);
    }

    /** {@code container[positions]}, or the container itself if there are none. */
    public Expr at(Expr container, Expr... positions) {
        List<Index> indices = Stream.of(positions).<Index>map(Index.Single::new).toList();
        return indices.isEmpty() ? container : Indexing.of(container, indices, span);
    }

    public Variable local(String name, Type type) {
        return new Variable(name, type, Variable.Origin.LOCAL, false, span);
    }

    /** A name for a value, which is computed once, by a statement added to {@code statements}. */
    public Expr let(String name, Expr value, List<Stmt> statements) {
        if (value instanceof Expr.Read || value instanceof Expr.IntLiteral || value instanceof Expr.RealLiteral) {
            return value;
        }
        var variable = new Variable(name, value.type(), Variable.Origin.BOUND, value.dataOnly(), span);
        statements.add(new Stmt.Let(variable, value, span));
        return read(variable);
    }

    public Stmt assign(Expr place, Expr value) {
        return new Stmt.Assign(place, Promotions.require(value, place.type(), "the value"), span);
    }

    public Stmt addToTarget(Expr value) {
        return new Stmt.Increment(false, value, span);
    }

    public Stmt when(Expr condition, Stmt ifTrue, @Nullable Stmt ifFalse) {
        return new Stmt.If(condition, ifTrue, ifFalse, span);
    }

    /** A loop from 1 to {@code count}. */
    public Stmt repeat(Expr count, java.util.function.Function<Expr, Stmt> body) {
        var index = new Variable("i", Type.INT, Variable.Origin.BOUND, true, span);
        return new Stmt.For(index, integer(1), count, body.apply(read(index)), span);
    }

    public Stmt block(List<Stmt> statements) {
        return new Stmt.Block(List.copyOf(statements), span);
    }
}
