package org.kemiri.internal.model.analysis;

import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Operator;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;

/**
 * Reads a formula in the tails of one distribution as the log probability of a range of values.
 *
 * @param open gives what an expression stands for
 * @param isSame tells whether two expressions surely have one value
 */
public record Tails(
        String family,
        boolean isDiscrete,
        List<Expr> arguments,
        UnaryOperator<Expr> open,
        BiPredicate<Expr, Expr> isSame,
        Code code) {
    /** Both ends are included, and one may be absent. */
    public record Range(@Nullable Expr lower, @Nullable Expr upper) {
        public List<Expr> ends() {
            return Stream.of(lower, upper).filter(Objects::nonNull).toList();
        }
    }

    /** Null unless the formula is one tail, or the {@code log_diff_exp} of two, with this distribution's arguments. */
    public @Nullable Range range(Expr formula) {
        Expr mass = open.apply(formula);
        List<Expr> parts = mass.children();
        Expr below = point(mass, Suffix.LCCDF);
        Expr upper = point(mass, Suffix.LCDF);
        if (mass.calls("log_diff_exp")) {
            boolean fromBelow = point(parts.get(0), Suffix.LCDF) != null;
            Suffix tail = fromBelow ? Suffix.LCDF : Suffix.LCCDF;
            below = point(parts.get(fromBelow ? 1 : 0), tail);
            upper = point(parts.get(fromBelow ? 0 : 1), tail);
            if (below == null || upper == null) {
                return null;
            }
        }
        return below == null && upper == null ? null : new Range(Trees.mapPresent(below, this::next), upper);
    }

    private @Nullable Expr point(Expr formula, Suffix tail) {
        if (!(open.apply(formula) instanceof Expr.Call call)
                || !call.callee().name().equals(tail.on(family))) {
            return null;
        }
        List<Expr> own = call.arguments();
        return own.size() == arguments.size() + 1
                        && own.get(0).type().isScalar()
                        && IntStream.range(0, arguments.size())
                                .allMatch(i -> isSame.test(arguments.get(i), own.get(i + 1)))
                ? own.get(0)
                : null;
    }

    /** The upper tail of a count starts after its point. */
    private Expr next(Expr written) {
        Expr point = open.apply(written);
        if (!isDiscrete) {
            return written;
        } else if (point instanceof Expr.IntLiteral literal) {
            return code.integer(literal.value() + 1);
        }
        return point.calls("subtract") && isSame.test(point.children().get(1), code.integer(1))
                ? point.children().get(0)
                : code.apply(written, Operator.ADD, 1);
    }

    /** The formula that {@link #range} reads as a truncation's bounds; null if the family has no such tails. */
    public static @Nullable Expr logMass(Expr.Call density, Stmt.Truncation bounds, Overloads overloads) {
        var code = new Code(overloads, density.span());
        List<Expr> all = density.arguments();
        BiFunction<Suffix, Expr, @Nullable Expr> tail = (suffix, point) -> overloads.find(
                suffix.on(Suffix.stem(density.callee().name())),
                SplitDensity.concat(List.of(point), all.subList(1, all.size())),
                code.span());
        Expr below = Trees.mapPresent(
                bounds.lower(),
                lower -> all.get(0).type().isIntegral() ? code.apply(lower, Operator.SUBTRACT, 1) : lower);
        Expr upper = bounds.upper();
        if (upper == null) {
            return below == null ? null : tail.apply(Suffix.LCCDF, below);
        }
        Expr upTo = tail.apply(Suffix.LCDF, upper);
        Expr excluded = below == null ? null : tail.apply(Suffix.LCDF, below);
        return below == null
                ? upTo
                : upTo == null || excluded == null ? null : code.call("log_diff_exp", upTo, excluded);
    }

    /** Whether two expressions are spelt alike, or are one number. */
    public static boolean same(Expr a, Expr b) {
        if (a instanceof Expr.Promote || b instanceof Expr.Promote) {
            return same(unpromoted(a), unpromoted(b));
        }
        return Coverage.same(a, b)
                || Support.number(a).orElse(Double.NaN) == Support.number(b).orElse(Double.NaN);
    }

    static Expr unpromoted(Expr expr) {
        return expr instanceof Expr.Promote promoted ? promoted.value() : expr;
    }
}
