package org.kemiri.internal.model.tree;

import java.util.List;
import java.util.stream.Stream;

/**
 * A typed expression. Wherever one is used, its type is exactly the one wanted: promotions are
 * explicit. Trees are shallow enough to recurse over, since very long sums are regrouped.
 */
public sealed interface Expr {
    Type type();

    Span span();

    /** The direct subexpressions, in the order of evaluation. */
    default List<Expr> children() {
        return List.of();
    }

    /**
     * Whether Stan's types make this "data", which decides the constants that a density drops: ints,
     * literals, data, transformed data, {@code data} arguments and expressions of them. A function's
     * other arguments count as parameters here, although at a call they take the caller's status.
     */
    default boolean dataOnly() {
        return type().isIntegral() || children().stream().allMatch(Expr::dataOnly);
    }

    /** Whether this is a call of the built-in, or the operator, that has this name. */
    default boolean calls(String builtin) {
        return this instanceof Call call
                && !(call.callee() instanceof UserFunction)
                && call.callee().name().equals(builtin);
    }

    /** Whether this asks for a size of its argument, and so reads none of its values. */
    default boolean isMeasure() {
        return calls("size") || calls("num_elements") || calls("rows") || calls("cols") || calls("dims");
    }

    /** Whether this calls the log of a CDF or of its complement. */
    default boolean isLogTail() {
        return suffix() == Suffix.LCDF || suffix() == Suffix.LCCDF;
    }

    default boolean mentions(Variable variable) {
        return this instanceof Read read
                ? read.variable().equals(variable)
                : children().stream().anyMatch(child -> child.mentions(variable));
    }

    /** The suffix of the function that this calls, if it is a call. */
    default Suffix suffix() {
        return this instanceof Call call ? Suffix.of(call.callee().name()) : Suffix.NONE;
    }

    record IntLiteral(int value, Span span) implements Expr {
        @Override
        public Type type() {
            return Type.INT;
        }
    }

    record RealLiteral(double value, Span span) implements Expr {
        @Override
        public Type type() {
            return Type.REAL;
        }
    }

    /** Found only among the parts of a {@link Stmt.Message}. */
    record StringLiteral(String value, Span span) implements Expr {
        @Override
        public Type type() {
            return Type.STRING;
        }
    }

    record Read(Variable variable, Span span) implements Expr {
        @Override
        public Type type() {
            return variable.type();
        }

        @Override
        public boolean dataOnly() {
            return variable.dataOnly();
        }
    }

    /** A user's function as the argument of a higher-order built-in. */
    record FunctionReference(UserFunction function, boolean unnormalised, Span span) implements Expr {
        @Override
        public Type type() {
            return new Type.Function(function);
        }
    }

    /**
     * A call of an operator, a built-in, or a {@link UserFunction}.
     *
     * @param unnormalised whether a density was reached by {@code ~}, {@code _lupdf} or {@code _lupmf}
     */
    record Call(Signature callee, List<Expr> arguments, boolean unnormalised, Span span) implements Expr {
        @Override
        public Type type() {
            return callee.result();
        }

        @Override
        public List<Expr> children() {
            return arguments;
        }
    }

    /** {@code target()}. */
    record TargetValue(Span span) implements Expr {
        @Override
        public Type type() {
            return Type.REAL;
        }

        @Override
        public boolean dataOnly() {
            return false;
        }
    }

    /** The same value with ints as reals, or either as complex numbers, through arrays and tuples. */
    record Promote(Expr value, Type type) implements Expr {
        @Override
        public Span span() {
            return value.span();
        }

        @Override
        public List<Expr> children() {
            return List.of(value);
        }
    }

    /** {@code &&} or {@code ||} on ints, giving 0 or 1; {@code right} runs only if needed. */
    record Logical(boolean isAnd, Expr left, Expr right, Span span) implements Expr {
        @Override
        public Type type() {
            return Type.INT;
        }

        @Override
        public List<Expr> children() {
            return List.of(left, right);
        }
    }

    /** {@code condition ? ifTrue : ifFalse}; only the chosen side runs. */
    record Conditional(Expr condition, Expr ifTrue, Expr ifFalse, Span span) implements Expr {
        @Override
        public Type type() {
            return ifTrue.type();
        }

        @Override
        public List<Expr> children() {
            return List.of(condition, ifTrue, ifFalse);
        }
    }

    /** One pair of brackets, with at least one index and at most the rank of {@code base}. */
    record Indexed(Expr base, List<Index> indices, Type type, Span span) implements Expr {
        @Override
        public List<Expr> children() {
            return Stream.concat(Stream.of(base), indices.stream().flatMap(i -> i.children().stream()))
                    .toList();
        }
    }

    /** One slot of a tuple, counted from 0. */
    record Slot(Expr tuple, int slot, Span span) implements Expr {
        @Override
        public Type type() {
            return ((Type.Tuple) tuple.type()).slots().get(slot);
        }

        @Override
        public List<Expr> children() {
            return List.of(tuple);
        }
    }

    /**
     * By its type: an array {@code {a, b}}, a row vector {@code [a, b]} of reals (perhaps none), a
     * matrix {@code [row, row]} of row vectors, or a tuple {@code (a, b)}.
     */
    record Aggregate(List<Expr> elements, Type type, Span span) implements Expr {
        @Override
        public List<Expr> children() {
            return elements;
        }
    }
}
