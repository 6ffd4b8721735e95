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
                    join(run.get(j), term, run.subList(j, i));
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

    private void join(Stmt statement, Stmt.Increment term, List<Stmt> between) {
        IdentityHashMap<Stmt, Stmt> truncated = new IdentityHashMap<>();
        if (truncates(List.of(statement), term, truncated) && isSettled(term, between)) {
            replacements.putAll(truncated);
            replacements.put(term, new Stmt.Block(List.of(), term.span()));
        }
    }

    /** Whether some statements are one density that the term truncates, or a choice between such densities. */
    private boolean truncates(List<Stmt> statements, Stmt.Increment term, IdentityHashMap<Stmt, Stmt> truncated) {
        List<Stmt> run = new ArrayList<>();
        flatten(statements, run);
        run.removeIf(statement -> !holdsTerm(statement));
        if (run.size() == 1 && run.get(0) instanceof Stmt.If branch) {
            return branch.ifFalse() != null
                    && Trees.nested(branch).stream().allMatch(arm -> truncates(List.of(arm), term, truncated));
        }
        Stmt joined = run.size() == 1
                        && run.get(0) instanceof Stmt.Tilde tilde
                        && tilde.truncation() == null
                        && !replacements.containsKey(tilde)
                ? truncated(tilde, term)
                : null;
        return joined != null && truncated.put(run.get(0), joined) == null;
    }

    private static boolean holdsTerm(Stmt statement) {
        return Trees.anyNested(statement, inner -> inner instanceof Stmt.Tilde || inner instanceof Stmt.Increment);
    }

    private @Nullable Stmt truncated(Stmt.Tilde tilde, Stmt.Increment term) {
        var code = new Code(overloads, term.span());
        List<Expr> all = tilde.density().arguments();
        Expr variate = all.get(0);
        List<Expr> arguments = all.subList(1, all.size());
        Stmt.Declare declaration = declarations.get(tilde.subject());
        if (declaration == null || variate.type().rank() > 1) {
            return null;
        }
        // With numbers for arguments, a tail is that of one element.
        boolean isShared = !variate.type().isScalar()
                && arguments.stream().allMatch(a -> a.type().isScalar());
        if (isShared && !(variate instanceof Expr.Read)) {
            return null;
        }
        Expr mass =
                subtracted(term.value(), isShared ? declaration.sized().sizes().get(0) : code.integer(1));
        boolean isDiscrete = tilde.density().suffix() == Suffix.LPMF;
        Tails.Range range = mass == null
                ? null
                : new Tails(tilde.family(), isDiscrete, arguments, Tails::unpromoted, Tails::same, code).range(mass);
        return range == null || !confines(range, declaration)
                ? null
                : new Stmt.Tilde(
                        tilde.family(),
                        tilde.density(),
                        new Stmt.Truncation(range.lower(), range.upper(), term),
                        tilde.span());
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
                : end.dataOnly() && !end.mentions(variable);
    }
}
