package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.kemiri.internal.model.analysis.Coverage;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/** Categories that are observed with a value and share its density, as a decision shares that of its time. */
final class Responses {
    private Responses() {}

    /** Whether it is Stan's {@code wiener}, whose total mass is only the chance of one response. */
    static boolean isPartial(Expr density) {
        return density.calls("wiener_lpdf");
    }

    /** Whether its values can be listed. */
    static boolean isCategory(Variable variable, SplitDensity density) {
        return variable.origin() == Variable.Origin.DATA
                && variable.type().isIntegral()
                && Limits.of(density.declaration(variable)).present().size() == 2;
    }

    /** The categories that a term reads, and that have an element for each of an outcome's. */
    static List<Variable> candidates(SplitDensity density, Stmt term, Collection<Variable> outcomes) {
        Set<Variable> inputs = density.dependencies().of(term);
        return density.data().stream()
                .filter(declared -> outcomes.stream()
                        .anyMatch(outcome -> Coverage.same(
                                declared.sized().sizes(),
                                density.declaration(outcome).sized().sizes())))
                .map(Stmt.Declare::variable)
                .filter(variable ->
                        inputs.contains(variable) && !outcomes.contains(variable) && isCategory(variable, density))
                .toList();
    }

    /** Those that alone choose between partial densities. A wrong guess cannot pass the check of the likelihood's mass. */
    static Set<Variable> of(SplitDensity density, Set<Variable> outcomes) {
        Set<Variable> responses = new HashSet<>();
        for (Stmt term : density.terms()) {
            List<Expr> conditions = new ArrayList<>();
            if (addConditions(List.of(term), conditions, new HashSet<>())) {
                Set<Variable> choosing = density.dependencies().of(conditions);
                choosing.addAll(density.dependencies().ofControl(term));
                choosing.retainAll(candidates(density, term, outcomes));
                responses.addAll(choosing.size() == 1 ? choosing : Set.of());
            }
        }
        return responses;
    }

    /** Adds their conditions, and the arguments that a function's conditions read. Tells whether a density is partial. */
    private static boolean addConditions(List<Stmt> statements, List<Expr> conditions, Set<UserFunction> open) {
        Trees.visit(statements, statement -> {
            if (statement instanceof Stmt.If branch) {
                conditions.add(branch.condition());
            }
        });
        List<Expr> parts = new ArrayList<>();
        Trees.visitExpressions(statements, parts::add);
        boolean isPartial = false;
        for (Expr part : parts) {
            isPartial |= isPartial(part);
            if (part instanceof Expr.Conditional choice) {
                conditions.add(choice.condition());
            } else if (part instanceof Expr.Call call
                    && call.callee() instanceof UserFunction function
                    && open.add(function)) {
                List<Expr> inner = new ArrayList<>();
                isPartial |= addConditions(function.body().statements(), inner, open);
                Set<Variable> read = Trees.reads(inner);
                for (int i = 0; i < call.arguments().size(); i++) {
                    if (read.contains(function.arguments().get(i))) {
                        conditions.add(call.arguments().get(i));
                    }
                }
            }
        }
        return isPartial;
    }
}
