package org.kemiri.internal.model.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/**
 * Finds the terms that belong to a likelihood although they do not read its data: the {@code -exp(eta)} of a mass
 * function that is written by hand, or the tail that a truncation takes off. The text only suggests this, so a
 * generator that relies on it has the likelihood's total mass checked.
 */
public final class Normalisers {
    private final SplitDensity density;
    private final Dependencies dependencies;
    private final Set<Variable> data;

    private Normalisers(SplitDensity density, Set<Variable> data) {
        this.density = density;
        this.dependencies = density.dependencies();
        this.data = data;
    }

    /** For the place of each such term, that of a term on the data with which it goes. */
    public static Map<Span, Span> of(SplitDensity density, Set<Variable> data) {
        var finder = new Normalisers(density, data);
        Map<Boolean, List<Stmt>> onData = density.terms().stream()
                .collect(Collectors.partitioningBy(term -> !Collections.disjoint(finder.dependencies.of(term), data)));
        Map<Span, Span> partners = new LinkedHashMap<>();
        for (Stmt term : onData.getOrDefault(false, List.of())) {
            if (term instanceof Stmt.Increment loose
                    && !loose.isJacobian()
                    && density.dependsOnParameters(loose.value())) {
                onData.getOrDefault(true, List.of()).stream()
                        .filter(partner -> finder.completes(loose, partner))
                        .findFirst()
                        .ifPresent(partner -> partners.put(loose.span(), partner.span()));
            }
        }
        return partners;
    }

    private boolean completes(Stmt.Increment loose, Stmt term) {
        Set<Variable> inputs = dependencies.of(term);
        if (!dependencies.of(loose).stream().filter(SplitDensity::isParameter).allMatch(inputs::contains)) {
            return false;
        }
        boolean isBeside = dependencies.enclosing(loose).stream()
                .filter(outer -> Dependencies.isLoop(outer) || isOneStatement(outer))
                .anyMatch(outer -> dependencies.enclosing(term).stream().anyMatch(other -> other == outer));
        boolean countsRows = data.stream()
                .filter(inputs::contains)
                .flatMap(outcome ->
                        Trees.reads(density.declaration(outcome).sized().sizes()).stream())
                .anyMatch(Trees.reads(List.of(loose.value()))::contains);
        if (!callsWholeDensity(term)) {
            Set<Variable> shared = Trees.reads(Trees.expressions(term));
            shared.retainAll(Trees.reads(List.of(loose.value())));
            boolean isDeterminant = shared.stream()
                    .anyMatch(variable -> variable.type() == Type.MATRIX
                            && !variable.dataOnly()
                            && !SplitDensity.isParameter(variable));
            return isBeside || countsRows || isDeterminant;
        }
        return isNegated(loose.value())
                && sources(loose).anyMatch(Normalisers::isTail)
                && (isBeside
                        || countsRows
                        || (term instanceof Stmt.Tilde tilde
                                && sources(loose).anyMatch(part -> isTailOf(tilde, part))));
    }

    /** Splitting a sum, or writing out a function, leaves a block where the user wrote one statement. */
    private static boolean isOneStatement(Stmt statement) {
        return statement instanceof Stmt.Block && statement.span().text().endsWith(";");
    }

    /** Whether a term holds a density that needs no Jacobian in the parameters. */
    private boolean callsWholeDensity(Stmt term) {
        return sources(term)
                .anyMatch(part -> part instanceof Expr.Call call
                        && call.suffix().takesBar()
                        && (!density.dependsOnParameters(call.arguments().get(0))
                                || density.variate(call, data::contains) != null));
    }

    /** All the expressions that go into a statement. */
    private Stream<Expr> sources(Stmt statement) {
        List<Expr> parts = new ArrayList<>();
        dependencies
                .sources(statement)
                .flatMap(source -> Trees.expressions(source).stream())
                .forEach(expr -> Trees.visit(expr, parts::add));
        return parts.stream();
    }

    private static boolean isNegated(Expr product) {
        List<Expr> parts = product.children();
        return product.calls("minus")
                ? !isNegated(parts.get(0))
                : product.calls("multiply")
                        ? isNegated(parts.get(0)) != isNegated(parts.get(1))
                        : product instanceof Expr.Promote
                                ? isNegated(parts.get(0))
                                : Support.number(product).orElse(0) < 0;
    }

    private static boolean isTail(Expr expr) {
        return (expr.suffix().takesBar() && !expr.suffix().isDensity())
                || Stream.of("Phi", "Phi_approx", "erf", "erfc", "log1m_exp").anyMatch(expr::calls);
    }

    /** Whether an expression is a tail of a statement's family, in the same parameters. */
    public static boolean isTailOf(Stmt.Tilde statement, Expr expr) {
        return expr instanceof Expr.Call call
                && call.suffix().takesBar()
                && Suffix.stem(call.callee().name()).equals(statement.family())
                && varying(call).equals(varying(statement.density()));
    }

    private static Set<Variable> varying(Expr.Call call) {
        Set<Variable> read =
                Trees.reads(call.arguments().subList(1, call.arguments().size()));
        read.removeIf(variable -> variable.dataOnly() || variable.type().isIntegral());
        return read;
    }
}
