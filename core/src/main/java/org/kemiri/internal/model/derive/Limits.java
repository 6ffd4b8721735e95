package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.AND;
import static org.kemiri.internal.model.tree.Operator.GREATER_OR_EQUAL;
import static org.kemiri.internal.model.tree.Operator.LESS_OR_EQUAL;
import static org.kemiri.internal.model.tree.Operator.NOT;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;

/** A lower and an upper bound, of which either may be absent. */
record Limits(@Nullable Expr lower, @Nullable Expr upper) {
    static final Limits NONE = new Limits(null, null);

    /** What a declaration demands of each element on its own. */
    static Limits of(Stmt.Declare declaration) {
        Constraint constraint = declaration.sized().constraint();
        if (constraint instanceof Constraint.Bounds bounds) {
            return new Limits(bounds.lower(), bounds.upper());
        }
        return constraint == Constraint.Structure.POSITIVE_ORDERED
                ? new Limits(new Expr.RealLiteral(0, declaration.span()), null)
                : NONE;
    }

    /** A declared bound for one element; a scalar bound serves them all. */
    static Expr at(Expr bound, List<Expr> position, Code code) {
        return bound.type().isScalar() ? bound : code.at(bound, position);
    }

    List<Expr> present() {
        return Stream.of(lower, upper).filter(Objects::nonNull).toList();
    }

    Limits map(UnaryOperator<Expr> change) {
        return new Limits(Trees.mapPresent(lower, change), Trees.mapPresent(upper, change));
    }

    Limits filter(Predicate<Expr> keep) {
        return new Limits(
                lower != null && keep.test(lower) ? lower : null, upper != null && keep.test(upper) ? upper : null);
    }

    Limits intersect(Limits other, Code code) {
        return new Limits(tighter("max", lower, other.lower, code), tighter("min", upper, other.upper, code));
    }

    private static @Nullable Expr tighter(String function, @Nullable Expr a, @Nullable Expr b, Code code) {
        if (a == null || b == null) {
            return a == null ? b : a;
        }
        return code.call(a.type() == Type.INT && b.type() == Type.INT ? function : "f" + function, a, b);
    }

    /** The condition that a scalar is outside, which NaN is. There must be a bound. */
    Expr exclude(Expr value, Code code) {
        List<Expr> tests = new ArrayList<>();
        if (lower != null) {
            tests.add(code.apply(value, GREATER_OR_EQUAL, lower));
        }
        if (upper != null) {
            tests.add(code.apply(value, LESS_OR_EQUAL, upper));
        }
        return code.apply(
                NOT, tests.stream().reduce((a, b) -> code.apply(a, AND, b)).orElseThrow());
    }
}
