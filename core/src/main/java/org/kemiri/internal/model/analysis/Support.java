package org.kemiri.internal.model.analysis;

import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.dist.Family;
import org.kemiri.internal.dist.registry.Families;
import org.kemiri.internal.model.tree.Expr;

/** The closed interval outside which a density is zero, or a declaration allows no value. */
public record Support(double lower, double upper) {
    private static final double INFINITY = Double.POSITIVE_INFINITY;
    public static final Support ALL = new Support(-INFINITY, INFINITY);

    /** The support of a built-in family, as far as literal arguments settle it. */
    public static Support of(String name, List<Expr> arguments) {
        if (!(Families.find(name) instanceof Family family) || family.isPeriodic()) {
            return ALL;
        }
        double[] known = arguments.stream()
                .mapToDouble(argument -> number(argument).orElse(Double.NaN))
                .toArray();
        return new Support(family.end(true, known), family.end(false, known));
    }

    /** An end that is absent, or is not a number in the text, is infinite. */
    public static Support between(@Nullable Expr lower, @Nullable Expr upper) {
        return new Support(number(lower).orElse(-INFINITY), number(upper).orElse(INFINITY));
    }

    /** The value of a literal, perhaps negated. */
    public static OptionalDouble number(@Nullable Expr expr) {
        if (expr instanceof Expr.IntLiteral literal) {
            return OptionalDouble.of(literal.value());
        } else if (expr instanceof Expr.RealLiteral literal) {
            return OptionalDouble.of(literal.value());
        } else if (expr != null && (expr instanceof Expr.Promote || expr.calls("minus"))) {
            double sign = expr instanceof Expr.Promote ? 1 : -1;
            return number(expr.children().get(0)).stream().map(x -> sign * x).findAny();
        }
        return OptionalDouble.empty();
    }

    public Support intersect(Support other) {
        return new Support(Math.max(lower, other.lower), Math.min(upper, other.upper));
    }
}
