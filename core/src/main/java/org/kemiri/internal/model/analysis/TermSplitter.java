package org.kemiri.internal.model.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Operator;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/**
 * Gives each additive term of the target a statement of its own, where it is computed. A term that
 * is one call of a density becomes a {@link Stmt.Tilde}.
 *
 * <p>It sees through an accumulator, such as brms's {@code lprior}: a variable that is only added to
 * (or, if a container, filled once), and whose only use is to be added to the target afterwards.
 */
final class TermSplitter extends Rewriter {
    private record Summand(Expr value, boolean isNegated) {}

    private final Overloads overloads;
    private final Dependencies dependencies;
    private final Map<Variable, Integer> mentions = new HashMap<>();
    private final Set<Variable> accumulators = new HashSet<>();

    TermSplitter(List<Stmt> body, Overloads overloads) {
        this.overloads = overloads;
        this.dependencies = new Dependencies(body);
        Trees.visitExpressions(body, expr -> {
            if (expr instanceof Expr.Read read) {
                mentions.merge(read.variable(), 1, Integer::sum);
            }
        });
        findAccumulators(body);
        Trees.visit(body, statement -> {
            if (statement instanceof Stmt.Block block) {
                findAccumulators(block.statements());
            }
        });
    }

    @Override
    public List<Stmt> statements(List<? extends Stmt> statements) {
        List<Stmt> split = new ArrayList<>();
        for (Stmt statement : statements) {
            split.add(statement(statement));
            if (statement instanceof Stmt.Declare declare && accumulators.contains(declare.variable())) {
                Expr initial = declare.initial();
                split.addAll(initial == null ? List.of() : terms(summands(initial)));
            }
        }
        return split;
    }

    @Override
    public Stmt statement(Stmt statement) {
        if (statement instanceof Stmt.Increment increment && !increment.isJacobian()) {
            return new Stmt.Block(terms(summands(increment.value())), statement.span());
        }
        if (statement instanceof Stmt.Assign assign && accumulators.contains(Trees.root(assign.place()))) {
            List<Stmt> split = new ArrayList<>(terms(summands(assign.value())));
            split.add(statement);
            return new Stmt.Block(split, statement.span());
        }
        return super.statement(statement);
    }

    private List<Stmt> terms(List<Summand> summands) {
        return summands.stream()
                .filter(summand -> !accumulators.contains(summed(summand)))
                .map(this::term)
                .toList();
    }

    private Stmt term(Summand summand) {
        Expr value = summand.value;
        if (summand.isNegated) {
            var code = new Code(overloads, value.span());
            return code.addToTarget(code.apply(Operator.NEGATE, value));
        }
        return value instanceof Expr.Call call && call.suffix().isDensity()
                ? new Stmt.Tilde(Suffix.stem(call.callee().name()), call, null, value.span())
                : new Stmt.Increment(false, value, value.span());
    }

    private static List<Summand> summands(Expr sum) {
        List<Summand> summands = new ArrayList<>();
        collect(sum, false, summands);
        return summands;
    }

    private static void collect(Expr sum, boolean isNegated, List<Summand> summands) {
        if (sum.type() == Type.REAL && (sum.calls("add") || sum.calls("subtract"))) {
            collect(sum.children().get(0), isNegated, summands);
            collect(sum.children().get(1), isNegated != sum.calls("subtract"), summands);
        } else {
            summands.add(new Summand(sum, isNegated));
        }
    }

    /** The variable that a summand adds whole, if it is one. */
    private static @Nullable Variable summed(Summand summand) {
        Expr value = summand.value.calls("sum") ? summand.value.children().get(0) : summand.value;
        return !summand.isNegated && value instanceof Expr.Read read ? read.variable() : null;
    }

    private void findAccumulators(List<Stmt> statements) {
        if (statements.stream().anyMatch(Dependencies::jumpsOut)) {
            return;
        }
        Set<Variable> declared = new HashSet<>();
        for (Stmt statement : statements) {
            // A variable of this block that changes after it was added to the target is no accumulator.
            Trees.visit(List.of(statement), inner -> {
                Variable changed = Dependencies.defined(inner);
                if (declared.contains(changed)) {
                    accumulators.remove(changed);
                }
            });
            if (statement instanceof Stmt.Declare declare) {
                declared.add(declare.variable());
            } else if (statement instanceof Stmt.Increment increment && !increment.isJacobian()) {
                for (Summand summand : summands(increment.value())) {
                    Variable variable = summed(summand);
                    if (variable != null && declared.contains(variable) && onlyAccumulates(variable)) {
                        accumulators.add(variable);
                    }
                }
            }
        }
    }

    private boolean onlyAccumulates(Variable variable) {
        List<Stmt> definitions = dependencies.definitions(variable);
        var declaration = (Stmt.Declare) definitions.get(0);
        int explained = 1;
        for (int i = 1; i < definitions.size(); i++) {
            var assign = (Stmt.Assign) definitions.get(i);
            if (variable.type() == Type.REAL
                    && variable.equals(summed(summands(assign.value()).get(0)))) {
                explained += 2;
            } else if (declaration.initial() == null
                    && fillsOnce(assign, declaration)
                    && definitions.subList(1, i).stream()
                            .allMatch(other -> isAlternative((Stmt.Assign) other, assign))) {
                explained += 1;
            } else {
                return false;
            }
        }
        return mentions.getOrDefault(variable, 0) == explained;
    }

    /** Whether two assignments give one place its value in the two branches of an {@code if}. */
    private boolean isAlternative(Stmt.Assign one, Stmt.Assign other) {
        List<Stmt> around = dependencies.enclosing(other);
        return Coverage.same(one.place(), other.place())
                && dependencies.enclosing(one).stream()
                        .filter(outer -> around.stream().anyMatch(shared -> shared == outer))
                        .findFirst()
                        .filter(Stmt.If.class::isInstance)
                        .isPresent();
    }

    /** Whether an assignment's indices are just the counters of the loops that repeat it. */
    private boolean fillsOnce(Stmt.Assign assign, Stmt.Declare declaration) {
        List<Stmt> outer = dependencies.enclosing(assign);
        List<Stmt> between = outer.subList(
                0, outer.size() - dependencies.enclosing(declaration).size());
        List<Expr> parts = assign.place().children();
        List<Expr> indices = parts.isEmpty() ? parts : parts.subList(1, parts.size());
        Set<Variable> counters = Trees.reads(indices);
        return indices.stream().allMatch(Expr.Read.class::isInstance)
                && between.stream()
                        .filter(Dependencies::isLoop)
                        .allMatch(loop -> loop instanceof Stmt.For counted && counters.contains(counted.variable()));
    }
}
