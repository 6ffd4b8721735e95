package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.Coverage;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Flagged;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/**
 * A lifetime's likelihood that is written as {@code event * log_hazard - cumulative_hazard}, perhaps inside a function.
 *
 * @param exact the flag's value in a row that is not censored
 */
record Hazard(Variable flag, int exact) {
    /** Null unless the flag is data as long as the outcome, and is read nowhere else. */
    static @Nullable Hazard of(SplitDensity density, Variable outcome) {
        List<Expr> sizes = density.declaration(outcome).sized().sizes();
        List<Stmt> all = SplitDensity.concat(density.transformedData(), density.body());
        List<Stmt> terms =
                Slicer.around(all, statement -> density.terms().stream().anyMatch(term -> term == statement));
        for (Stmt.Declare declared : outcome.type().isIntegral() ? List.<Stmt.Declare>of() : density.data()) {
            if (declared.variable() != outcome && Coverage.same(declared.sized().sizes(), sizes)) {
                int exact = exact(terms, declared.variable(), outcome, new HashSet<>());
                if (exact >= 0) {
                    return new Hazard(declared.variable(), exact);
                }
            }
        }
        return null;
    }

    /** Negative unless the flag's one use is to switch on a summand, beside another that reads the outcome. */
    private static int exact(List<Stmt> statements, Variable flag, Variable outcome, Set<UserFunction> open) {
        if (Censoring.mentions(statements, flag) != 1) {
            return -1;
        }
        var dependencies = new Dependencies(statements);
        List<Expr> summands = new ArrayList<>();
        Trees.visit(statements, statement -> {
            if (statement instanceof Stmt.Increment
                    || statement instanceof Stmt.Tilde
                    || statement instanceof Stmt.Return) {
                Trees.expressions(statement)
                        .forEach(value -> addSummands(value, dependencies, new HashSet<>(), summands));
            }
        });
        Expr flagged = summands.stream()
                .filter(summand -> Trees.reads(List.of(summand)).contains(flag))
                .findFirst()
                .orElse(null);
        if (flagged instanceof Expr.Call call && call.callee() instanceof UserFunction function && open.add(function)) {
            List<Variable> passed = call.arguments().stream().map(Trees::root).toList();
            return passed.contains(flag) && passed.contains(outcome)
                    ? exact(
                            function.body().statements(),
                            function.arguments().get(passed.indexOf(flag)),
                            function.arguments().get(passed.indexOf(outcome)),
                            open)
                    : -1;
        }
        Flagged product = flagged == null ? null : Flagged.of(flagged, flag::equals);
        boolean isHazard = product != null
                && !Trees.any(product.term(), part -> part.suffix().isDensity())
                && summands.stream()
                        .anyMatch(other -> other != flagged
                                && !other.suffix().isDensity()
                                && dependencies.of(List.of(other)).contains(outcome));
        return product != null && isHazard ? product.when() : -1;
    }

    private static void addSummands(Expr sum, Dependencies dependencies, Set<Variable> seen, List<Expr> summands) {
        if (Stream.of("add", "subtract", "sum", "minus").anyMatch(sum::calls) || sum instanceof Expr.Promote) {
            sum.children().forEach(part -> addSummands(part, dependencies, seen, summands));
        } else if (sum instanceof Expr.Read read
                && !dependencies.definitions(read.variable()).isEmpty()) {
            for (Stmt definition :
                    seen.add(read.variable()) ? dependencies.definitions(read.variable()) : List.<Stmt>of()) {
                Expr value = definition instanceof Stmt.Assign assign
                        ? assign.value()
                        : definition instanceof Stmt.Declare declare ? declare.initial() : null;
                if (value != null) {
                    addSummands(value, dependencies, seen, summands);
                }
            }
        } else {
            summands.add(sum);
        }
    }
}
