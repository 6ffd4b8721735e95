package org.kemiri.internal.model.code;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.model.tree.Operator;
import org.kemiri.internal.model.tree.SizedType;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/** Builds checked code that the user did not write, all attributed to one place in the source. */
public final class Code {
    private final Overloads overloads;
    private final Span span;

    public Code(Overloads overloads, Span span) {
        this.overloads = overloads;
        this.span = span;
    }

    public Span span() {
        return span;
    }

    public Expr string(String value) {
        return new Expr.StringLiteral(value, span);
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

    /** @param arguments expressions, or ints and doubles for literals */
    public Expr.Call call(String name, Object... arguments) {
        return call(name, Stream.of(arguments).map(this::lift).toList());
    }

    private Expr lift(Object value) {
        return value instanceof Integer whole
                ? integer(whole)
                : value instanceof Double number ? real(number) : (Expr) value;
    }

    public Expr.Call call(String name, List<Expr> arguments) {
        return overloads.resolve(name, name, arguments, span);
    }

    public Expr apply(Operator operator, Object operand) {
        return call(operator.function(), operand);
    }

    /** Each operand is an expression, or an int or a double for a literal. */
    public Expr apply(Object left, Operator operator, Object right) {
        return operator == Operator.AND || operator == Operator.OR
                ? new Expr.Logical(operator == Operator.AND, lift(left), lift(right), span)
                : call(operator.function(), left, right);
    }

    /** The condition that a comparison fails, as it does for NaN. */
    public Expr unless(Object left, Operator comparison, Object right) {
        return apply(Operator.NOT, apply(left, comparison, right));
    }

    public Expr choose(Expr condition, Expr ifTrue, Expr ifFalse) {
        return new Expr.Conditional(condition, ifTrue, ifFalse, span);
    }

    /** {@code container[positions]}, or the container itself if there are none. */
    public Expr at(Expr container, Expr... positions) {
        return at(container, List.of(positions));
    }

    public Expr at(Expr container, List<Expr> positions) {
        List<Index> indices = positions.stream().<Index>map(Index.Single::new).toList();
        return indices.isEmpty() ? container : Indexing.of(container, indices, span);
    }

    /** A new int or real, or an array of them, declared by a statement added to {@code statements}. */
    public Expr declare(String name, Type scalar, List<Expr> sizes, List<Stmt> statements) {
        SizedType sized = SizedType.of(scalar.array(sizes.size()), sizes);
        var variable = new Variable(name, sized.type(), Variable.Origin.LOCAL, false, span);
        statements.add(new Stmt.Declare(variable, sized, null, span));
        return read(variable);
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

    /** Names for the arguments of a distribution, as {@link #let} gives them. */
    public List<Expr> letArguments(List<Expr> arguments, List<Stmt> statements) {
        return arguments.stream()
                .map(argument -> let("argument", argument, statements))
                .toList();
    }

    public Stmt assign(Expr place, Object value) {
        return new Stmt.Assign(place, Promotions.require(lift(value), place.type(), "the value"), span);
    }

    public Stmt count(Expr counter) {
        return assign(counter, apply(counter, Operator.ADD, 1));
    }

    public Stmt addToTarget(Expr value) {
        return new Stmt.Increment(false, value, span);
    }

    /** What {@code T[lower, upper]} adds to the target after this density. */
    public Stmt truncation(String family, Expr.Call density, @Nullable Expr lower, @Nullable Expr upper) {
        return new TruncationTerms(overloads, family, density).of(lower, upper);
    }

    public Stmt when(Expr condition, Stmt ifTrue, @Nullable Stmt ifFalse) {
        return new Stmt.If(condition, ifTrue, ifFalse, span);
    }

    /** A loop from 1 to {@code count}. */
    public Stmt repeat(Expr count, Function<Expr, Stmt> body) {
        var index = new Variable("i", Type.INT, Variable.Origin.BOUND, true, span);
        return new Stmt.For(index, integer(1), count, body.apply(read(index)), span);
    }

    /** A loop for each size, around a body that is given all their counters. */
    public Stmt repeat(List<Expr> sizes, Function<List<Expr>, Stmt> body) {
        if (sizes.isEmpty()) {
            return body.apply(List.of());
        }
        return repeat(
                sizes.get(0),
                first -> repeat(sizes.subList(1, sizes.size()), rest -> {
                    List<Expr> counters = new ArrayList<>(rest);
                    counters.add(0, first);
                    return body.apply(counters);
                }));
    }

    public Stmt block(Stmt... statements) {
        return block(List.of(statements));
    }

    public Stmt block(List<Stmt> statements) {
        return new Stmt.Block(List.copyOf(statements), span);
    }
}
