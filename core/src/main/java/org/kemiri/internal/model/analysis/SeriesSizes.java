package org.kemiri.internal.model.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;

/**
 * Finds the sizes along which a program's density carries observations or random states from one step to the next: by a
 * lag, by two stretches of one variable, by a cumulative sum, in a built-in filter, or in a variable that outlives a pass of its loop. A trend
 * or a lagged predictor makes no series.
 */
public final class SeriesSizes {
    private final SplitDensity density;
    private final Set<Variable> observed;
    private final Map<Variable, Stmt.Declare> declarations = new HashMap<>();

    /** What the terms read. */
    private final Set<Variable> used = new HashSet<>();

    /** The first positions of the stretches that are taken of each variable, as they are written. */
    private final Map<List<Object>, Set<String>> starts = new HashMap<>();

    private final Set<String> found = new TreeSet<>();

    private SeriesSizes(SplitDensity density) {
        this.density = density;
        observed = SplitDensity.named(density.data(), density.observed(), "data variable");
        if (observed.isEmpty()) {
            // Residuals stand on the left, and any of the data may be behind them.
            density.data().stream()
                    .map(Stmt.Declare::variable)
                    .filter(v -> v.type().rank() > 0)
                    .forEach(observed::add);
        }
        density.declarations().forEach(declare -> declarations.put(declare.variable(), declare));
        density.terms().forEach(term -> used.addAll(density.dependencies().of(term)));
    }

    /** Each as a name, or as a number if that is how the program gives it. */
    public static Set<String> sizes(ModelTree program, Builtins builtins) {
        var series = new SeriesSizes(new SplitDensity(Inliner.inline(program, builtins), builtins));
        List<Stmt> statements = SplitDensity.concat(series.density.transformedData(), series.density.body());
        Trees.visit(statements, statement -> {
            if (statement instanceof Stmt.Declare declare) series.declarations.put(declare.variable(), declare);
        });
        Trees.visit(statements, series::judge);
        return series.found;
    }

    private void judge(Stmt statement) {
        Variable defined = Dependencies.defined(statement);
        if (statement instanceof Stmt.For loop) {
            if (carries(loop)) addSizes(loop.last());
        } else if (defined == null || used.contains(defined)) {
            Trees.expressions(statement).forEach(expr -> Trees.visit(expr, this::judge));
        }
    }

    private void judge(Expr expr) {
        if (expr instanceof Expr.Indexed indexed && indexed.base() instanceof Expr.Read base) {
            for (int axis = 0; axis < indexed.indices().size(); axis++) {
                Index index = indexed.indices().get(axis);
                if (index instanceof Index.Single single && isLag(single.position())) {
                    add(base.variable(), axis);
                } else if (index instanceof Index.Range range
                        && !range.children().isEmpty()) {
                    stretch(base.variable(), axis, range.first(), range.children());
                }
            }
        } else if (expr.calls("hmm_marginal") || expr.calls("gaussian_dlm_obs_lpdf")) {
            Trees.reads(expr.children().subList(0, 1))
                    .forEach(steps -> add(steps, steps.type().rank() - 1));
        } else if (expr.calls("append_row") || expr.calls("append_array")) {
            // A variable's first elements, after some others, are the variable shifted.
            Expr rest = expr.children().get(1);
            boolean isHead = rest.calls("head")
                    || (rest instanceof Expr.Indexed part
                            && part.indices().get(0) instanceof Index.Range range
                            && (range.first() == null
                                    || (range.first() instanceof Expr.IntLiteral one && one.value() == 1)));
            if (isHead) Trees.reads(rest.children().subList(0, 1)).forEach(whole -> add(whole, 0));
        } else if (expr instanceof Expr.Call call
                && !call.arguments().isEmpty()
                && call.arguments().get(0).type().rank() == 1) {
            List<Expr> arguments = call.arguments();
            for (Variable whole : Trees.reads(arguments.subList(0, 1))) {
                if (call.calls("cumulative_sum")) {
                    add(whole, 0);
                } else if (call.calls("head") || call.calls("tail") || call.calls("segment")) {
                    List<Expr> ends = arguments.subList(1, arguments.size());
                    stretch(whole, 0, call.calls("head") ? null : call.calls("tail") ? call : ends.get(0), ends);
                }
            }
        }
    }

    private void stretch(Variable whole, int axis, @Nullable Expr first, List<Expr> ends) {
        if (ends.stream().anyMatch(this::isLag)) {
            add(whole, axis);
        } else if (ends.stream().allMatch(end -> isOfLength(end, whole, axis))) {
            Set<String> taken = starts.computeIfAbsent(List.of(whole, axis), unused -> new HashSet<>());
            taken.add(first == null ? "1" : first.span().text());
            if (taken.size() > 1
                    && ends.stream().anyMatch(end -> !Trees.reads(List.of(end)).isEmpty() || isFixed(whole, axis))) {
                add(whole, axis);
            }
        }
    }

    /** Stretches whose ends come from anything but the variable's own length are the rows of groups. */
    private boolean isOfLength(Expr end, Variable whole, int axis) {
        Set<Variable> reads = density.dependencies().of(List.of(end));
        reads.removeIf(read -> read.origin() != Variable.Origin.DATA);
        reads.removeAll(density.dependencies().of(size(whole, axis)));
        reads.remove(whole);
        return reads.isEmpty()
                && density.dependencies().of(List.of(end)).stream().noneMatch(this::isCounter);
    }

    private boolean isFixed(Variable whole, int axis) {
        return Trees.reads(size(whole, axis)).isEmpty();
    }

    /** Such as {@code t - 1}, {@code t + 1} or {@code t - k}; but not {@code start + i} or {@code 2 * i - 1}. */
    private boolean isLag(Expr index) {
        if (!index.calls("add") && !index.calls("subtract")) {
            return false;
        }
        Expr from = index.children().get(0);
        Expr by = index.children().get(1);
        boolean fromCounter = from instanceof Expr.Read read ? isCounter(read.variable()) : isLag(from);
        return fromCounter && (index.calls("subtract") || by instanceof Expr.IntLiteral);
    }

    private boolean isCounter(Variable variable) {
        return density.dependencies().definitions(variable).stream()
                .anyMatch(definition -> definition instanceof Stmt.For
                        || (definition instanceof Stmt.Let let
                                && let.value() instanceof Expr.Read alias
                                && isCounter(alias.variable())));
    }

    /** Whether a pass of a loop leaves something of the observations in a variable that a term of the next one reads. */
    private boolean carries(Stmt.For loop) {
        Dependencies dependencies = density.dependencies();
        Set<Variable> own = new HashSet<>();
        Set<Variable> read = new HashSet<>();
        List<Stmt.Assign> assignments = new ArrayList<>();
        Trees.visit(List.of(loop.body()), statement -> {
            Variable defined = Dependencies.defined(statement);
            boolean accumulates = false;
            if (statement instanceof Stmt.Assign assign) {
                accumulates = isAlong(assign.place(), loop.variable());
                if (!accumulates) assignments.add(assign);
            } else if (defined != null) {
                own.add(defined);
            }
            Set<Variable> reads = Trees.reads(Trees.expressions(statement));
            reads.remove(defined);
            // What a pass has already assigned does not come from the one before.
            reads.removeIf(variable -> assignments.stream().anyMatch(earlier -> overwrites(earlier, variable)));
            read.addAll(reads);
        });
        return assignments.stream().anyMatch(assign -> {
            Variable state = Trees.root(assign.place());
            return state != null
                    && !own.contains(state)
                    && !state.type().isIntegral()
                    && read.contains(state)
                    && used.contains(state)
                    && !Collections.disjoint(dependencies.of(assign), observed);
        });
    }

    private static boolean overwrites(Stmt.Assign assign, Variable variable) {
        return Trees.root(assign.place()) == variable && !assign.value().mentions(variable);
    }

    /** Whether each pass of a loop has its own element of a place. */
    private static boolean isAlong(Expr place, Variable counter) {
        return place instanceof Expr.Indexed indexed
                && (isAlong(indexed.base(), counter)
                        || indexed.indices().stream()
                                .flatMap(index -> index.children().stream())
                                .anyMatch(part -> part instanceof Expr.Read read && read.variable() == counter));
    }

    private void add(Variable variable, int axis) {
        List<Stmt> definitions = density.dependencies().definitions(variable);
        if (definitions.size() == 1 && definitions.get(0) instanceof Stmt.Let let) {
            Trees.reads(List.of(let.value())).stream()
                    .filter(source -> source.type().rank() == variable.type().rank())
                    .forEach(source -> add(source, axis));
        } else if (density.dependencies().closure(List.of(variable)).stream()
                .anyMatch(source -> observed.contains(source) || isState(source, size(variable, axis)))) {
            size(variable, axis).forEach(this::addSizes);
        }
    }

    /** Unknowns along the same size. Ordered ones, and a simplex whose sums give a monotonic effect, are no steps. */
    private boolean isState(Variable source, List<Expr> size) {
        if (!SplitDensity.isParameter(source)) {
            return false;
        }
        Stmt.Declare declaration = density.declaration(source);
        Constraint constraint = declaration.sized().constraint();
        Set<String> sizes = new HashSet<>();
        declaration.sized().sizes().forEach(each -> sizes.addAll(names(each)));
        return !(constraint instanceof Constraint.Structure && constraint != Constraint.Structure.NONE)
                && size.stream().anyMatch(each -> !Collections.disjoint(names(each), sizes));
    }

    private List<Expr> size(Variable variable, int axis) {
        Stmt.Declare declaration = declarations.get(variable);
        List<Expr> sizes = declaration == null ? List.of() : declaration.sized().sizes();
        return axis < sizes.size() ? List.of(sizes.get(axis)) : List.of();
    }

    private void addSizes(Expr size) {
        found.addAll(names(size));
    }

    /** The data's sizes from which a size is computed, as {@code N} is of {@code N - 1} and of {@code rows(y)}. */
    private Set<String> names(Expr size) {
        if (size instanceof Expr.IntLiteral number) {
            return Set.of(Integer.toString(number.value()));
        }
        Set<String> names = new HashSet<>();
        for (Variable source : density.dependencies().of(List.of(size))) {
            if (source.origin() == Variable.Origin.DATA && source.type().rank() == 0) {
                names.add(source.name());
            } else if (source.origin() == Variable.Origin.DATA && source.type().rank() == 1) {
                size(source, 0).forEach(length -> names.addAll(names(length)));
            }
        }
        return names;
    }
}
