package org.kemiri.internal.model.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;

/** Joins a density statement and a later term that takes off the mass of one of its ranges, as {@code T[,]} would. */
final class HandTruncations extends Rewriter {
    private final Map<Variable, Stmt.Declare> declarations = new HashMap<>();
    private final Overloads overloads;
    private final IdentityHashMap<Stmt, Stmt> replacements = new IdentityHashMap<>();

    private HandTruncations(List<Stmt.Declare> variates, Overloads overloads) {
        variates.forEach(declaration -> declarations.put(declaration.variable(), declaration));
        this.overloads = overloads;
    }

    /** @param variates the declarations of the data and the parameters */
    static List<Stmt> join(List<Stmt> body, List<Stmt.Declare> variates, Overloads overloads) {
        var joiner = new HandTruncations(variates, overloads);
        joiner.search(body);
        return joiner.replacements.isEmpty() ? body : joiner.statements(body);
    }

    @Override
    public Stmt statement(Stmt statement) {
        Stmt replacement = replacements.get(statement);
        return replacement != null ? replacement : super.statement(statement);
    }

    private void search(List<Stmt> statements) {
        List<Stmt> run = new ArrayList<>();
        flatten(statements, run);
        for (int i = 0; i < run.size(); i++) {
            Trees.nested(run.get(i)).forEach(inner -> search(List.of(inner)));
            if (run.get(i) instanceof Stmt.Increment term
                    && !term.isJacobian()
                    && !term.value().dataOnly()) {
                for (int j = 0; j < i && !replacements.containsKey(term); j++) {
                    if (run.get(j) instanceof Stmt.Tilde tilde
                            && tilde.truncation() == null
                            && !replacements.containsKey(tilde)) {
                        join(tilde, term, run.subList(j, i));
                    }
                }
            }
        }
    }

    private static void flatten(List<Stmt> statements, List<Stmt> run) {
        for (Stmt statement : statements) {
            if (statement instanceof Stmt.Block block) {
                flatten(block.statements(), run);
            } else {
                run.add(statement);
            }
        }
    }

    private void join(Stmt.Tilde tilde, Stmt.Increment term, List<Stmt> between) {
        var code = new Code(overloads, term.span());
        List<Expr> all = tilde.density().arguments();
        Expr variate = all.get(0);
        List<Expr> arguments = all.subList(1, all.size());
        Stmt.Declare declaration = declarations.get(tilde.subject());
        if (declaration == null || variate.type().rank() > 1) {
            return;
        }
        // With numbers for arguments, a tail is that of one element.
        boolean isShared = !variate.type().isScalar()
                && arguments.stream().allMatch(a -> a.type().isScalar());
        if (isShared && !(variate instanceof Expr.Read)) {
            return;
        }
        Expr mass =
                subtracted(term.value(), isShared ? declaration.sized().sizes().get(0) : code.integer(1));
        boolean isDiscrete = tilde.density().suffix() == Suffix.LPMF;
        Tails.Range range = mass == null
                ? null
                : new Tails(tilde.family(), isDiscrete, arguments, Tails::unpromoted, Tails::same, code).range(mass);
        if (range != null && isSettled(term, between) && confines(range, declaration)) {
            var truncation = new Stmt.Truncation(range.lower(), range.upper(), term);
            replacements.put(tilde, new Stmt.Tilde(tilde.family(), tilde.density(), truncation, tilde.span()));
            replacements.put(term, code.block());
        }
    }

    /** The {@code x} of a term that is {@code -count * x}. */
    private static @Nullable Expr subtracted(Expr term, Expr count) {
        List<Expr> factors = new ArrayList<>();
        boolean isNegative = factorise(term, factors);
        factors.removeIf(factor -> Support.number(factor).orElse(0) == 1);
        boolean isOnce = Support.number(count).orElse(0) == 1;
        if (!isNegative || factors.size() != (isOnce ? 1 : 2)) {
            return null;
        }
        return isOnce || Tails.same(factors.get(1), count)
                ? factors.get(0)
                : Tails.same(factors.get(0), count) ? factors.get(1) : null;
    }

    /** Gives whether the product is negated. */
    private static boolean factorise(Expr written, List<Expr> factors) {
        Expr product = Tails.unpromoted(written);
        List<Expr> parts = product.children();
        if (product.calls("minus")) {
            return !factorise(parts.get(0), factors);
        } else if (product.calls("multiply")) {
            return factorise(parts.get(0), factors) != factorise(parts.get(1), factors);
        }
        factors.add(product);
        return false;
    }

    /** Whether the term would run as often, and have the same value, at the other end of these statements. */
    private static boolean isSettled(Stmt term, List<Stmt> between) {
        List<Variable> changed = new ArrayList<>();
        Trees.visit(between, statement -> changed.add(Dependencies.defined(statement)));
        return between.stream()
                        .noneMatch(statement -> Dependencies.jumpsOut(statement) || SplitDensity.hidesTerms(statement))
                && Trees.reads(Trees.expressions(term)).stream().noneMatch(changed::contains);
    }

    /** The term alone excludes no value. So a parameter must be declared with these bounds, and those of data must be fixed. */
    private static boolean confines(Tails.Range range, Stmt.Declare declaration) {
        Constraint constraint = declaration.sized().constraint();
        Constraint.Bounds declared =
                constraint instanceof Constraint.Bounds bounds ? bounds : new Constraint.Bounds(null, null);
        return isBound(range.lower(), declared.lower(), declaration.variable())
                && isBound(range.upper(), declared.upper(), declaration.variable());
    }

    private static boolean isBound(@Nullable Expr end, @Nullable Expr declared, Variable variable) {
        if (end == null) {
            return true;
        }
        return SplitDensity.isParameter(variable)
                ? declared != null && Tails.same(end, declared)
                : end.dataOnly() && !Trees.reads(List.of(end)).contains(variable);
    }
}
