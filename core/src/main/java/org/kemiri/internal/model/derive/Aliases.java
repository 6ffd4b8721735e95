package org.kemiri.internal.model.derive;

import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Inliner;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Variate;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;

/** Brings simulated data into view on the left of their densities. */
final class Aliases {
    private Aliases() {}

    static void resolve(Recast recast) {
        recast.replaceBody(List.of(), withoutNames(recast.density, recast.random()::contains));
        IdentityHashMap<Stmt, List<Stmt>> dropped = new IdentityHashMap<>();
        recast.density.terms().stream()
                .filter(term -> isJacobianOfData(term, recast))
                .forEach(term -> dropped.put(term, List.of()));
        recast.replaceBody(List.of(), Copier.replacing(recast.density.body(), dropped));
    }

    /** A program's terms, with its functions written out and all its data in view. */
    static SplitDensity inView(ModelTree written, Builtins builtins) {
        var inlined = new SplitDensity(Inliner.inlineTerms(written, builtins, true), builtins);
        return inlined.withBody(withoutNames(inlined, variable -> variable.origin() == Variable.Origin.DATA), builtins);
    }

    /** The body, without the names that writing out a function gives to parts of some variables. */
    private static List<Stmt> withoutNames(SplitDensity density, Predicate<Variable> isWanted) {
        Map<Variable, Expr> places = new HashMap<>();
        IdentityHashMap<Stmt, List<Stmt>> dropped = new IdentityHashMap<>();
        Trees.visit(density.body(), statement -> {
            if (statement instanceof Stmt.Let let) {
                Expr value = new Copier(places, false).expression(let.value());
                Variable root = Trees.root(value);
                if (root != null
                        && isWanted.test(root)
                        && Trees.reads(List.of(value)).stream().allMatch(v -> isConstant(v, density))) {
                    places.put(let.variable(), value);
                    dropped.put(let, List.of());
                }
            }
        });
        return new Copier(places, false).statements(Copier.replacing(density.body(), dropped));
    }

    /**
     * Puts the formula of an element of transformed data, such as {@code total[i] = sum(y[i])}, where the body reads it. The
     * terms of one row then need no other row.
     */
    static void localise(Recast recast) {
        SplitDensity density = recast.density;
        recast.replaceBody(
                List.of(),
                new Rewriter() {
                    @Override
                    public Expr expression(Expr expr) {
                        Stmt.Assign formula = expr instanceof Expr.Indexed element
                                        && element.base() instanceof Expr.Read whole
                                        && expr.type().isScalar()
                                ? formula(whole.variable(), recast)
                                : null;
                        if (formula == null) {
                            return super.expression(expr);
                        }
                        Variable counter = Objects.requireNonNull(
                                Trees.root(formula.place().children().get(1)));
                        return new Copier(
                                        Map.of(
                                                counter,
                                                expression(expr.children().get(1))),
                                        false)
                                .expression(formula.value());
                    }
                }.statements(density.body()));
    }

    /** The one assignment of a sequence, if it is a loop's and reads only its counter and data, some of them simulated. */
    private static Stmt.@Nullable Assign formula(Variable variable, Recast recast) {
        Dependencies dependencies = recast.density.dependencies();
        List<Stmt> definitions = dependencies.definitions(variable);
        if (variable.origin() != Variable.Origin.TRANSFORMED_DATA
                || variable.type().rank() != 1
                || definitions.size() != 2
                || !(definitions.get(0) instanceof Stmt.Declare declaration && declaration.initial() == null)
                || !(definitions.get(1) instanceof Stmt.Assign assign
                        && assign.place().type().isScalar())
                || !(assign.place().children().get(1) instanceof Expr.Read counter)) {
            return null;
        }
        List<Stmt> around = dependencies.enclosing(assign).stream()
                .filter(outer -> !(outer instanceof Stmt.Block))
                .toList();
        Set<Variable> read = Trees.reads(List.of(assign.value()));
        return around.size() == 1
                        && Dependencies.defined(around.get(0)) == counter.variable()
                        && !Collections.disjoint(read, recast.simulated)
                        && read.stream().allMatch(v -> v == counter.variable() || v.origin() == Variable.Origin.DATA)
                        && !Trees.any(assign.value(), part -> part.suffix().hasEffect())
                ? assign
                : null;
    }

    private static boolean isConstant(Variable variable, SplitDensity density) {
        return variable.origin() == Variable.Origin.TRANSFORMED_DATA
                || density.dependencies().definitions(variable).stream().noneMatch(Stmt.Assign.class::isInstance);
    }

    /** Beside {@code log(y) ~ normal(...)}, a term in {@code y} alone changes no posterior, and the draw undoes the log. */
    private static boolean isJacobianOfData(Stmt term, Recast recast) {
        SplitDensity density = recast.density;
        Set<Variable> inputs = density.dependencies().of(term);
        if (!(term instanceof Stmt.Increment) || inputs.stream().anyMatch(SplitDensity::isParameter)) {
            return false;
        }
        inputs.retainAll(recast.simulated);
        return !inputs.isEmpty()
                && density.terms().stream().anyMatch(other -> {
                    if (!(other instanceof Stmt.Tilde tilde)) {
                        return false;
                    }
                    Variate variate = density.variateThroughFunctions(tilde.density(), recast.simulated::contains);
                    return variate != null && variate.hasFunction()
                            ? inputs.equals(Set.of(variate.variable()))
                            : Substitution.sources(density, tilde.density()).containsAll(inputs);
                });
    }
}
