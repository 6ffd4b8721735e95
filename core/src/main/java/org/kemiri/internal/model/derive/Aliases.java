package org.kemiri.internal.model.derive;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Variate;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;

/** Brings simulated data into view on the left of their densities. */
final class Aliases {
    private Aliases() {}

    static void resolve(Recast recast) {
        SplitDensity density = recast.density;
        Set<Variable> random = recast.random();
        Map<Variable, Expr> places = new HashMap<>();
        IdentityHashMap<Stmt, List<Stmt>> dropped = new IdentityHashMap<>();
        // Writing out a function names each argument that is part of a variable.
        Trees.visit(density.body(), statement -> {
            if (statement instanceof Stmt.Let let) {
                Expr value = new Copier(places, false).expression(let.value());
                if (random.contains(Trees.root(value))
                        && Trees.reads(List.of(value)).stream().allMatch(v -> isConstant(v, density))) {
                    places.put(let.variable(), value);
                    dropped.put(let, List.of());
                }
            }
        });
        density.terms().stream()
                .filter(term -> isJacobianOfData(term, recast))
                .forEach(term -> dropped.put(term, List.of()));
        recast.replaceBody(List.of(), new Copier(places, false).statements(Copier.replacing(density.body(), dropped)));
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
