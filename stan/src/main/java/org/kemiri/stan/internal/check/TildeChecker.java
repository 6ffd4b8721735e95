package org.kemiri.stan.internal.check;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.code.Spelling;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.stan.internal.syntax.ParsedExpr;
import org.kemiri.stan.internal.syntax.Statement;
import org.kemiri.stan.internal.syntax.Token;

/** Checks {@code ~} statements. */
final class TildeChecker {
    private final CheckContext context;
    private final ExpressionChecker expressions;

    TildeChecker(CheckContext context, ExpressionChecker expressions) {
        this.context = context;
        this.expressions = expressions;
    }

    Stmt check(Statement.Tilde tilde) {
        Span span = tilde.span();
        if (!context.mayChangeTarget()) {
            String advice = context.isDataOnly() ? "\nTo draw a value, assign the result of an _rng function." : "";
            throw CallChecker.misplaced("'~'", "the model block and _lp functions" + advice, span);
        }
        String family = tilde.family().text();
        if (context.overloads.defined(Suffix.LPMF.on(family)).isEmpty()) {
            // Before its arguments, of which one may be a function's name.
            context.overloads.requireSupported(
                    Suffix.LPDF.on(family), family, tilde.family().span());
        }
        List<Expr> arguments = new ArrayList<>(List.of(expressions.check(tilde.variate())));
        arguments.addAll(expressions.check(tilde.arguments()));
        String name = densityName(tilde.family(), arguments);
        Expr.Call density = expressions.calls.call(name, name, arguments, true, span);
        Expr lower = bound(tilde.lower());
        Expr upper = bound(tilde.upper());
        if (lower == null && upper == null) {
            return new Stmt.Tilde(family, density, null, span);
        }
        Stmt adjustment = new Code(context.overloads, density.span()).truncation(family, density, lower, upper);
        return new Stmt.Tilde(family, density, new Stmt.Truncation(lower, upper, adjustment), span);
    }

    private @Nullable Expr bound(@Nullable ParsedExpr term) {
        Expr bound = term == null ? null : expressions.check(term);
        if (bound != null && !bound.type().isScalar()) {
            throw Diagnostic.error(bound.span(), "a truncation bound must be int or real, but this is " + bound.type());
        }
        return bound;
    }

    private String densityName(Token family, List<Expr> arguments) {
        String stem = family.text();
        Overloads overloads = context.overloads;
        List<String> names = Stream.of(Suffix.LPMF.on(stem), Suffix.LPDF.on(stem))
                .filter(overloads::has)
                .toList();
        if (!names.isEmpty()) {
            return names.stream()
                    .filter(name -> overloads.find(name, arguments, family.span()) != null)
                    .findFirst()
                    .orElse(names.get(0));
        }
        List<UserFunction> old = overloads.defined(stem + "_log");
        if (!old.isEmpty() && old.stream().allMatch(function -> function.result() == Type.REAL)) {
            Suffix modern = arguments.get(0).type().isIntegral() ? Suffix.LPMF : Suffix.LPDF;
            context.oldSyntax.note(stem + "_log", old.get(0).span(), stem + "_log", modern.on(stem));
            return stem + "_log";
        }
        throw Diagnostic.error(family.span(), "there is no distribution '" + stem + "'" + adviceOn(stem));
    }

    private String adviceOn(String written) {
        if (Suffix.of(written) != Suffix.NONE) {
            return "\nAfter '~' it is named without a suffix: " + Suffix.stem(written) + ".";
        }
        List<String> families = context.overloads.names().stream()
                .filter(name -> Suffix.of(name).isDensity())
                .map(Suffix::stem)
                .toList();
        String whole = written.replaceFirst("^half_?", "");
        return families.contains(whole)
                ? "\nUse " + whole + ", and declare the variable with <lower=0>."
                : Spelling.didYouMean(written, families);
    }
}
