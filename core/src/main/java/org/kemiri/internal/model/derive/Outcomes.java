package org.kemiri.internal.model.derive;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kemiri.internal.model.analysis.Dependencies;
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
        SplitDensity inlined = Aliases.inView(written, builtins);
        Set<Variable> outcomes = onTheLeft(new SplitDensity(written, builtins));
        outcomes.addAll(onTheLeft(inlined));
        outcomes.removeAll(packedBeside(written, outcomes));
        if (outcomes.isEmpty()) {
            outcomes.addAll(ofHandWrittenTerms(inlined));
            outcomes.addAll(Censoring.flags(inlined, outcomes));
        }
        outcomes.addAll(Responses.of(inlined, outcomes));
        return written.data().stream()
                .map(Stmt.Declare::variable)
                .filter(outcomes::contains)
                .map(Variable::name)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /**
     * Shards of {@code map_rect} hold their predictors too. Of the data in one, the outcome is taken to be the variable called
     * y, or else the first to be packed. A wrong guess cannot pass the check of the likelihood's mass.
     */
    private static Set<Variable> packedBeside(ModelTree written, Set<Variable> outcomes) {
        var dependencies = new Dependencies(written.transformedData());
        Set<Variable> others = new HashSet<>();
        Trees.visitExpressions(SplitDensity.concat(written.transformedParameters(), written.model()), expr -> {
            for (Expr shards : expr.calls("map_rect") ? expr.children().subList(3, 5) : List.<Expr>of()) {
                List<Variable> packed = dependencies.of(List.of(shards)).stream()
                        .filter(outcomes::contains)
                        .sorted(Comparator.comparing(
                                variable -> !variable.name().equalsIgnoreCase("y")))
                        .toList();
                others.addAll(packed.subList(Math.min(1, packed.size()), packed.size()));
            }
        });
        return others;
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
        if (sum.calls("add") || sum.calls("transpose") || sum instanceof Expr.Aggregate) {
            sum.children().forEach(part -> addCategories(part, density, outcomes));
            return;
        }
        Expr picked = sum.calls("log") ? sum.children().get(0) : sum;
        if (picked instanceof Expr.Indexed chance
                && density.dependsOnParameters(chance)
                && (picked != sum || isLogged(chance, density))) {
            Expr category = chance.children().get(chance.children().size() - 1);
            if (category instanceof Expr.Indexed) {
                outcomes.add(Trees.root(category));
            }
        }
    }

    private static boolean isLogged(Expr table, SplitDensity density) {
        if (table instanceof Expr.Read read) {
            return density.dependencies().definitions(read.variable()).stream()
                    .flatMap(definition -> Trees.expressions(definition).stream())
                    .anyMatch(value -> value.calls("log") || value.calls("log_softmax"));
        }
        return table instanceof Expr.Indexed part ? isLogged(part.base(), density) : table.calls("log_softmax");
    }
}
