package org.kemiri.internal.model.derive;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kemiri.internal.model.analysis.Inliner;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/** Finds the data that a generator draws unless it is told otherwise. */
public final class Outcomes {
    private Outcomes() {}

    /** Their names, in the order of their declarations. */
    public static Set<String> of(ModelTree written, Builtins builtins) {
        var inlined = new SplitDensity(Inliner.inlineTerms(written, builtins, true), builtins);
        Set<Variable> outcomes = onTheLeft(new SplitDensity(written, builtins));
        outcomes.addAll(onTheLeft(inlined));
        if (outcomes.isEmpty()) {
            outcomes.addAll(ofHandWrittenTerms(inlined));
        }
        return written.data().stream()
                .map(Stmt.Declare::variable)
                .filter(outcomes::contains)
                .map(Variable::name)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static Set<Variable> onTheLeft(SplitDensity density) {
        Set<Variable> outcomes = new HashSet<>();
        Trees.visitExpressions(density.body(), expr -> {
            if (expr instanceof Expr.Call call && call.suffix().isDensity()) {
                Set<Variable> sources = Substitution.sources(density, call);
                outcomes.addAll(sources.isEmpty() ? density.observedBy(call) : sources);
            }
        });
        outcomes.removeIf(variable -> variable.origin() != Variable.Origin.DATA);
        outcomes.addAll(Censoring.flags(density, outcomes));
        return outcomes;
    }

    /**
     * What a function passes to the left of a density, and the category that picks a log probability; failing those, the
     * variable called y. A wrong guess cannot pass the check of the likelihood's mass.
     */
    private static Set<Variable> ofHandWrittenTerms(SplitDensity density) {
        Set<Variable> inputs = new HashSet<>();
        density.terms().forEach(term -> inputs.addAll(density.dependencies().of(term)));
        Set<Variable> outcomes = passedLeft(density.body(), new HashSet<>());
        Trees.visit(density.body(), statement -> {
            if (statement instanceof Stmt.Increment || statement instanceof Stmt.Assign) {
                List<Expr> parts = Trees.expressions(statement);
                addCategories(parts.get(parts.size() - 1), density, outcomes);
            }
        });
        inputs.removeIf(variable -> variable.origin() != Variable.Origin.DATA);
        outcomes.retainAll(inputs);
        if (outcomes.isEmpty()) {
            inputs.stream()
                    .filter(variable -> variable.name().equalsIgnoreCase("y"))
                    .forEach(outcomes::add);
        }
        return outcomes;
    }

    private static Set<Variable> passedLeft(List<Stmt> statements, Set<UserFunction> open) {
        Set<Variable> variables = new HashSet<>();
        Trees.visitExpressions(statements, expr -> {
            if (expr.suffix().isDensity()) {
                variables.add(Trees.root(expr.children().get(0)));
            } else if (expr instanceof Expr.Call call
                    && call.callee() instanceof UserFunction function
                    && open.add(function)) {
                Set<Variable> inner = passedLeft(function.body().statements(), open);
                IntStream.range(0, call.arguments().size())
                        .filter(i -> inner.contains(function.arguments().get(i)))
                        .forEach(i -> variables.add(Trees.root(call.arguments().get(i))));
            }
        });
        return variables;
    }

    private static void addCategories(Expr sum, SplitDensity density, Set<Variable> outcomes) {
        if (sum.calls("add")) {
            sum.children().forEach(part -> addCategories(part, density, outcomes));
        } else if (sum.calls("log")
                && sum.children().get(0) instanceof Expr.Indexed chance
                && density.dependsOnParameters(chance)) {
            Expr category = chance.children().get(chance.children().size() - 1);
            if (category instanceof Expr.Indexed) {
                outcomes.add(Trees.root(category));
            }
        }
    }
}
