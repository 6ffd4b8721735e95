package org.kemiri.internal.model.code;

import static org.kemiri.internal.model.tree.Operator.GREATER;
import static org.kemiri.internal.model.tree.Operator.LESS;
import static org.kemiri.internal.model.tree.Operator.MULTIPLY;
import static org.kemiri.internal.model.tree.Operator.NEGATE;
import static org.kemiri.internal.model.tree.Operator.OR;
import static org.kemiri.internal.model.tree.Operator.SUBTRACT;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.UserFunction;

/** Writes what {@code T[lower, upper]} does to the target as ordinary statements. */
final class TruncationTerms {
    /** Beyond this log CDF at the lower bound, the upper tails give the mass with more digits. */
    private static final double UPPER_TAIL = -0.01;

    private final Overloads overloads;
    private final String family;
    private final Expr.Call density;
    private final Code code;

    TruncationTerms(Overloads overloads, String family, Expr.Call density) {
        this.overloads = overloads;
        this.family = family;
        this.density = density;
        this.code = new Code(overloads, density.span());
    }

    Stmt of(@Nullable Expr lowerBound, @Nullable Expr upperBound) {
        List<Stmt> steps = new ArrayList<>();
        List<Expr> values = new ArrayList<>(code.letArguments(density.arguments(), steps));
        Expr variate = values.remove(0);
        if (variate.type().rank() > 1 || !variate.type().isNumeric()) {
            throw Diagnostic.error(density.span(), "only a univariate distribution can be truncated");
        }
        Expr lower = Trees.mapPresent(lowerBound, bound -> code.let("lower", bound, steps));
        Expr upper = Trees.mapPresent(upperBound, bound -> code.let("upper", bound, steps));
        steps.add(
                variate.type().isScalar()
                        ? excludeOutside(variate, lower, upper)
                        : code.repeat(
                                code.call("size", variate), i -> excludeOutside(code.at(variate, i), lower, upper)));
        // A discrete lower bound is included, so the mass to leave out ends just below it.
        boolean discrete = variate.type().isIntegral();
        Expr below = Trees.mapPresent(lower, bound -> discrete ? code.apply(bound, SUBTRACT, code.integer(1)) : bound);
        steps.add(normalise(variate, values, below, upper));
        return code.block(steps);
    }

    private Stmt excludeOutside(Expr value, @Nullable Expr lower, @Nullable Expr upper) {
        List<Expr> tests = new ArrayList<>();
        if (lower != null) {
            tests.add(code.apply(value, LESS, lower));
        }
        if (upper != null) {
            tests.add(code.apply(value, GREATER, upper));
        }
        Expr outside = tests.stream().reduce((a, b) -> code.apply(a, OR, b)).orElseThrow();
        return code.when(outside, code.addToTarget(code.real(Double.NEGATIVE_INFINITY)), null);
    }

    private Stmt normalise(Expr variate, List<Expr> arguments, @Nullable Expr below, @Nullable Expr upper) {
        Optional<Expr> container =
                arguments.stream().filter(a -> !a.type().isScalar()).findFirst();
        if (container.isEmpty() || density.callee() instanceof UserFunction) {
            Expr count =
                    variate.type().isScalar() || container.isPresent() ? code.integer(1) : code.call("size", variate);
            return subtractMass(count, arguments, below, upper);
        }
        if (below == null || upper == null) {
            return subtractMass(code.integer(1), arguments, below, upper);
        }
        return code.repeat(code.call("size", container.get()), i -> {
            List<Expr> scalars = arguments.stream()
                    .map(a -> a.type().isScalar() ? a : code.at(a, i))
                    .toList();
            return subtractMass(code.integer(1), scalars, below, upper);
        });
    }

    private Stmt subtractMass(Expr count, List<Expr> arguments, @Nullable Expr below, @Nullable Expr upper) {
        Expr logMass;
        if (below == null) {
            logMass = tail(Suffix.LCDF, Objects.requireNonNull(upper), arguments);
        } else if (upper == null) {
            logMass = tail(Suffix.LCCDF, below, arguments);
        } else {
            Expr belowMass = tail(Suffix.LCDF, below, arguments);
            logMass = code.call("log_diff_exp", tail(Suffix.LCDF, upper, arguments), belowMass);
            if (!(density.callee() instanceof UserFunction)) {
                Expr fromAbove = code.call(
                        "log_diff_exp", tail(Suffix.LCCDF, below, arguments), tail(Suffix.LCCDF, upper, arguments));
                logMass = code.choose(code.apply(belowMass, GREATER, code.real(UPPER_TAIL)), fromAbove, logMass);
            }
        }
        return code.addToTarget(code.apply(NEGATE, code.apply(count, MULTIPLY, logMass)));
    }

    private Expr tail(Suffix suffix, Expr bound, List<Expr> arguments) {
        String old = family + (suffix == Suffix.LCDF ? "_cdf_log" : "_ccdf_log");
        String name = overloads.defined(old).isEmpty() ? suffix.on(family) : old;
        if (!overloads.has(name)) {
            throw Diagnostic.error(
                    density.span(), "this truncation needs the function " + name + ", which does not exist");
        }
        List<Expr> all = new ArrayList<>(arguments);
        all.add(0, bound);
        return overloads.resolve(name, name + ", which this truncation needs,", all, density.span());
    }
}
