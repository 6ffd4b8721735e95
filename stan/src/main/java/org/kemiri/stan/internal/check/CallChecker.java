package org.kemiri.stan.internal.check;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.kemiri.ModelException;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.code.Promotions;
import org.kemiri.internal.model.code.Spelling;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.stan.internal.syntax.ParsedExpr;
import org.kemiri.stan.internal.syntax.ProgramBlock;
import org.kemiri.stan.internal.syntax.Token;

/** Checks calls: the name, where it may be used, and the overload that the arguments select. */
final class CallChecker {
    private final CheckContext context;
    private final ExpressionChecker expressions;

    CallChecker(CheckContext context, ExpressionChecker expressions) {
        this.context = context;
        this.expressions = expressions;
    }

    Expr check(ParsedExpr.Apply apply) {
        String written = apply.function().text();
        Span span = apply.span();
        boolean exists = written.equals("target") || context.overloads.has(definedName(written));
        if (!exists && written.equals("if_else") && apply.arguments().size() == 3) {
            return ifElse(apply);
        }
        String name = exists ? written : modernName(apply.function());
        if (name.equals("target")) {
            return target(apply);
        }
        Suffix suffix = Suffix.of(name);
        if (exists) {
            checkBar(apply, suffix);
        }
        if (context.variable(name) != null && !context.overloads.defined(name).isEmpty()) {
            throw Diagnostic.error(
                    apply.function().span(), "the function " + name + " is hidden by a variable of that name");
        }
        context.overloads.requireSupported(definedName(name), written, span);
        checkPlace(name, apply.function().span());
        List<Expr> arguments = arguments(apply, definedName(name));
        if (!exists && written.equals("fabs")) {
            arguments = arguments.stream()
                    .map(a -> Promotions.promote(a, a.type().asReal()))
                    .toList();
        }
        return call(definedName(name), written, arguments, suffix.isUnnormalised(), span);
    }

    /** Resolves a call, and checks that the arguments which must be data are. */
    Expr.Call call(String name, String shown, List<Expr> arguments, boolean unnormalised, Span span) {
        Expr.Call call = context.overloads.resolve(name, shown, arguments, span);
        for (int i = 0; i < arguments.size() && !context.isDataOnly(); i++) {
            if (call.callee().requiresData(i) && !arguments.get(i).dataOnly()) {
                throw Diagnostic.error(
                        arguments.get(i).span(),
                        "argument " + (i + 1) + " of " + shown + " must be data"
                                + "\nData means literals, ints, the data and transformed data blocks, and arguments"
                                + " declared 'data'. A real local variable is not data, whatever it holds.");
            }
        }
        return new Expr.Call(call.callee(), call.arguments(), unnormalised, span);
    }

    private static String definedName(String name) {
        return Suffix.of(name).normalised().on(Suffix.stem(name));
    }

    private String modernName(Token function) {
        String written = function.text();
        String modern = OldNames.modern(written, context.overloads);
        if (modern == null) {
            throw Diagnostic.error(function.span(), "there is no function '" + written + "'" + adviceOn(written));
        }
        boolean bar = Suffix.of(modern).takesBar();
        context.oldSyntax.note(
                written, function.span(), bar ? written + "(y, ...)" : written, bar ? modern + "(y | ...)" : modern);
        return modern;
    }

    private String adviceOn(String name) {
        if (context.variable(name) != null) {
            return "\nIt is a variable; indices go in square brackets.";
        }
        String stem = Suffix.stem(name);
        List<String> relatives = Stream.of(Suffix.LPDF, Suffix.LPMF, Suffix.CDF, Suffix.LCDF, Suffix.LCCDF, Suffix.RNG)
                .map(suffix -> suffix.on(stem))
                .filter(context.overloads::has)
                .toList();
        return relatives.isEmpty()
                ? Spelling.didYouMean(name, context.overloads.names())
                : "\nThat distribution has " + String.join(", ", relatives) + ".";
    }

    private Expr ifElse(ParsedExpr.Apply apply) {
        context.oldSyntax.note("if_else", apply.function().span(), "if_else(c, a, b)", "c ? a : b");
        List<ParsedExpr> parts = apply.arguments();
        return ExpressionChecker.conditional(
                expressions.condition(parts.get(0)),
                Promotions.require(expressions.check(parts.get(1)), Type.REAL, "each value of if_else"),
                Promotions.require(expressions.check(parts.get(2)), Type.REAL, "each value of if_else"),
                apply.span());
    }

    private Expr target(ParsedExpr.Apply apply) {
        if (!apply.arguments().isEmpty()) {
            throw Diagnostic.error(apply.span(), "target() takes no arguments");
        }
        requireTargetAccess("target()", apply.span());
        return new Expr.TargetValue(apply.span());
    }

    private void checkBar(ParsedExpr.Apply apply, Suffix suffix) {
        String name = apply.function().text();
        if (apply.hasBar() && !suffix.takesBar()) {
            throw Diagnostic.error(
                    apply.span(),
                    "only densities and CDFs take a bar; separate the arguments of " + name + " with commas");
        }
        if (!apply.hasBar() && suffix.takesBar() && apply.arguments().size() > 1) {
            if (suffix != Suffix.CDF) {
                throw Diagnostic.error(
                        apply.span(), "a bar must follow the first argument, as in " + name + "(y | ...)");
            }
            context.oldSyntax.note("cdf", apply.span(), name + "(y, ...)", name + "(y | ...)");
        }
    }

    private void checkPlace(String name, Span span) {
        Suffix suffix = Suffix.of(name);
        Suffix enclosing = context.suffix();
        if (suffix == Suffix.RNG && context.inOutputSize) {
            throw Diagnostic.error(span, "the size of a block's variable cannot be a random draw");
        }
        if (suffix == Suffix.RNG
                && enclosing != Suffix.RNG
                && (!context.isDataOnly() || context.section == ProgramBlock.DATA)) {
            throw misplaced(name, "transformed data, generated quantities and _rng functions", span);
        }
        if (suffix == Suffix.LP) {
            requireTargetAccess(name, span);
        }
        if (suffix == Suffix.JACOBIAN && !context.mayChangeJacobian()) {
            throw misplaced(name, "transformed parameters and _jacobian functions", span);
        }
        if (suffix.isUnnormalised() && context.section != ProgramBlock.MODEL && !enclosing.isDensity()) {
            throw misplaced(name, "the model block and _lpdf and _lpmf functions", span);
        }
    }

    private void requireTargetAccess(String name, Span span) {
        if (!context.mayChangeTarget() && context.section != ProgramBlock.TRANSFORMED_PARAMETERS) {
            throw misplaced(name, "transformed parameters, the model block and _lp functions", span);
        }
    }

    static ModelException misplaced(String what, String places, Span span) {
        return Diagnostic.error(span, what + " can be used only in " + places);
    }

    /** A first argument that names a user's function stands for the overload that fits the rest. */
    private List<Expr> arguments(ParsedExpr.Apply apply, String callee) {
        List<ParsedExpr> terms = apply.arguments();
        if (terms.isEmpty()
                || !(terms.get(0) instanceof ParsedExpr.Name first)
                || context.variable(first.name()) != null
                || context.overloads.defined(definedName(first.name())).isEmpty()) {
            return expressions.check(terms);
        }
        Suffix suffix = Suffix.of(first.name());
        if (suffix.hasEffect() || (suffix.isDensity() && !callee.startsWith("reduce_sum"))) {
            throw Diagnostic.error(
                    first.span(), "a function with the suffix " + suffix.on("") + " cannot be passed to " + callee);
        }
        checkPlace(first.name(), first.span());
        List<Expr> rest = expressions.check(terms.subList(1, terms.size()));
        List<Expr> best = List.of();
        int fewest = Integer.MAX_VALUE;
        boolean isTied = false;
        for (UserFunction function : context.overloads.defined(definedName(first.name()))) {
            List<Expr> all = new ArrayList<>(rest);
            all.add(0, new Expr.FunctionReference(function, suffix.isUnnormalised(), first.span()));
            Expr.Call call = context.overloads.find(callee, all, apply.span());
            int promotions = call == null
                    ? Integer.MAX_VALUE
                    : Type.promotions(Overloads.types(all), call.callee().parameters());
            if (best.isEmpty() || promotions < fewest) {
                best = all;
                fewest = promotions;
                isTied = false;
            } else {
                isTied |= call != null && promotions == fewest;
            }
        }
        if (isTied) {
            throw Diagnostic.error(
                    first.span(), "two overloads of " + first.name() + " fit these arguments equally well");
        }
        return best;
    }
}
