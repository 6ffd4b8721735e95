package org.kemiri.internal.dsl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.law.Scored;
import org.kemiri.internal.model.builtin.LawCall;
import org.kemiri.internal.model.builtin.Operation;
import org.kemiri.internal.model.predict.TaskTree;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.tensor.Shapes;

/**
 * Writes the tree of a Java model for a run at the draws of a fit. It has only what the results need, so that new data
 * can leave the rest out. Observations that may have to be drawn are its parameters too.
 */
final class ReplayWriter extends TreeWriter {
    enum Task {
        /** On the fitted data: the summaries, the last states, and the log density of each observation. */
        FITTED,
        PREDICT,
        SCORE
    }

    private final Roles roles;
    private final Task task;
    private final Set<Term> needed = new HashSet<>();
    private final List<String> results = new ArrayList<>();
    private final Set<String> latent = new HashSet<>();
    private final Set<String> redrawn = new HashSet<>();
    private final Map<String, Expr> fittedSizes = new HashMap<>();
    private final List<Declaration> reading = new ArrayList<>();

    /** The fitted observations that are not independent, each with the log density of its events given all the others. */
    private final Map<Declaration, Term> leftOut = new HashMap<>();

    /** Their statements, which may read later variables. */
    private final List<Runnable> postponed = new ArrayList<>();

    private ReplayWriter(Graph graph, Roles roles, Task task) {
        super(
                graph,
                axis -> !axis.isFixed() || roles.rows.contains(axis),
                roles.frozen,
                task == Task.FITTED ? Map.of() : roles.resumed,
                task == Task.FITTED ? Set.of() : roles.frozen.keySet());
        this.roles = roles;
        this.task = task;
    }

    static TaskTree write(Graph graph, Roles roles, Task task) {
        var writer = new ReplayWriter(graph, roles, task);
        writer.findNeeded();
        if (task != Task.FITTED) {
            roles.frozen.forEach(writer::remember);
        }
        graph.statements.stream()
                .filter(statement -> writer.needed.contains(statement.term))
                .forEach(writer::add);
        writer.postponed.forEach(Runnable::run);
        return writer.form();
    }

    private void findNeeded() {
        if (task == Task.FITTED) {
            reach(roles.frozen.keySet(), needed);
            graph.statements.stream().filter(this::isScored).forEach(this::findLeftOut);
            reach(leftOut.values(), needed);
        }
        for (int i = graph.statements.size() - 1; i >= 0; i--) {
            Declaration statement = graph.statements.get(i);
            if (isResult(statement) || (task == Task.FITTED && roles.continues(statement))) {
                reach(List.of(statement.term), needed);
            }
            if (needed.contains(statement.term) && hasDensity(statement)) {
                Declaration variable = forTask(statement);
                reach(isScored(statement) ? variable.law().terms() : variable.termsOfDraw(), needed);
            }
        }
    }

    private void findLeftOut(Declaration observed) {
        GaussianProcess process = observed.law().process;
        if (graph.sumOrder.covers(observed)) {
            leftOut.put(observed, graph.sumOrder.leftOut(observed));
        } else if (process != null) {
            leftOut.put(observed, process.leftOut(observed.term));
        }
    }

    /** On new rows, a Gaussian process has the law that its fitted rows give it. */
    private Declaration forTask(Declaration variable) {
        GaussianProcess.Conditional given = task == Task.FITTED ? null : roles.processes.get(variable);
        return given == null ? variable : variable.with(isScored(variable) ? given.marginal() : given.joint());
    }

    /** Adds the terms and what they are computed from. With new data, a frozen summary is computed from nothing. */
    private void reach(Collection<Term> terms, Set<Term> reached) {
        Deque<Term> pending = new ArrayDeque<>(terms);
        while (!pending.isEmpty()) {
            Term term = pending.pop();
            if (reached.add(term) && (task == Task.FITTED || !roles.frozen.containsKey(term))) {
                Term resumed = task == Task.FITTED ? null : roles.resumed.get(term);
                pending.addAll(resumed == null ? term.inputs() : List.of(resumed));
            }
        }
    }

    private boolean isOutcome(Declaration variable) {
        return variable.kind == Declaration.Kind.OBSERVED && !graph.isInDensity(variable.term);
    }

    /** Whether some elements of the variable may have to be drawn. */
    private boolean mayDraw(Declaration variable) {
        return task != Task.FITTED
                && variable.isRandom()
                && (roles.isOpen(variable) || (task == Task.PREDICT && isOutcome(variable)));
    }

    private boolean isScored(Declaration statement) {
        return task != Task.PREDICT
                && statement.kind == Declaration.Kind.OBSERVED
                && (isOutcome(statement) || !statement.allowsMissing())
                && (task == Task.FITTED || roles.hasRows(statement));
    }

    private boolean hasDensity(Declaration statement) {
        return isScored(statement) || mayDraw(statement) || (task == Task.FITTED && roles.continues(statement));
    }

    private boolean isResult(Declaration statement) {
        if (task != Task.PREDICT) {
            return isScored(statement);
        } else if (statement.kind != Declaration.Kind.DERIVED) {
            return mayDraw(statement);
        }
        Set<Term> reads = new HashSet<>();
        reach(List.of(statement.term), reads);
        return graph.statements.stream()
                .anyMatch(other -> reads.contains(other.term) && (roles.isOpen(other) || isOutcome(other)));
    }

    private void add(Declaration statement) {
        at(statement);
        shareBases(statement);
        if (isResult(statement)) {
            results.add(statement.name);
        }
        if (statement.kind == Declaration.Kind.DERIVED && isResult(statement)) {
            derive(columns, statement);
        } else if (statement.isInput() || statement.isRandom()) {
            addVariable(statement);
        }
    }

    /** Gives a summary a value that reads nothing, since what it sums up may not be there. */
    private void remember(Term summary, String key) {
        Operation.Rule unknown = (builder, sizes) ->
                Shapes.filled(sizes.stream().map(size -> size.at(builder)).toList(), Node.of(Double.NaN));
        List<Expr> sizes = summary.axes().stream().map(this::sizeOf).toList();
        Expr value =
                new Operation("fitted", Scope.type(summary.type(), summary.rank()), key, unknown).of(sizes, model.span);
        model.bind(summary, value);
        outputs.bind(summary, value);
    }

    /** The number of fitted rows is data, where a prediction needs them. */
    private Expr sizeOf(Axis axis) {
        if (graph.axes.contains(axis) || axis.isFixed()) {
            return checks.size(axis);
        }
        Expr size = fittedSizes.computeIfAbsent(axis.name(), unused -> readSize(axis));
        model.bind(axis.size(), size);
        return size;
    }

    /** Whether a last state or a summary that the fit keeps reads the variable, whose gaps only the draws fill. */
    private boolean isKeptWithGapsFilled(Declaration variable) {
        return task == Task.FITTED
                && variable.allowsMissing()
                && Term.ancestry(roles.frozen.keySet()).contains(variable.term);
    }

    private void addVariable(Declaration variable) {
        boolean isScored = isScored(variable);
        boolean isLatent = variable.kind == Declaration.Kind.OBSERVED
                && (graph.isImputed(variable) || isKeptWithGapsFilled(variable) || (mayDraw(variable) && !isScored));
        if (variable.isInput() && task == Task.PREDICT && isOutcome(variable)) {
            redrawn.add(variable.name);
        } else if (variable.isInput()) {
            reading.add(variable);
        }
        Expr given = variable.isInput() && (isScored || !isLatent) ? read(variable, variable.allowsMissing()) : null;
        Expr unknown = isLatent || !variable.isInput() ? unknown(variable) : null;
        if (isLatent && mayDraw(variable)) {
            latent.add(variable.name);
        } else if (mayDraw(variable) && roles.processes.containsKey(variable) && !variable.isInput()) {
            // Its elements are drawn together: rows always, even those whose labels the fit saw, and groups if one is
            // new.
            latent.addAll(roles.hasRows(variable) ? List.of(variable.name) : List.of());
            redrawn.add(variable.name);
        }
        if (isScored && task == Task.SCORE) {
            DataChecks.write(checks, forTask(variable), given);
        }
        Term scores = leftOut.get(variable);
        if (scores != null) {
            postponed.add(() -> addScores(variable, Objects.requireNonNull(given), scores));
        }
        if (hasDensity(variable) && (scores == null || roles.continues(variable))) {
            String stateKey = roles.continues(variable) ? Roles.stateName(variable) : null;
            new Scan(
                            forTask(variable),
                            Objects.requireNonNull(unknown == null ? given : unknown),
                            isScored,
                            stateKey,
                            (scope, at, density) -> {
                                if (unknown != null) {
                                    density(unknown, false).event(scope, at, density);
                                }
                                if (given != null && scores == null) {
                                    density(given, variable.allowsMissing()).event(scope, at, density);
                                }
                            })
                    .write(model);
        }
    }

    private void addScores(Declaration variable, Expr given, Term scores) {
        at(variable);
        Expr all = model.let(model.value(scores), Variable.Origin.BOUND);
        var law = new Scored(variable.term.type(), variable.axes().size() - scores.rank());
        if (law.rank() > 0) {
            model.statements.add(LawCall.statement(law, given, List.of(all), variable.name, List.of(), model.span));
            return;
        }
        model.forEach(
                variable.axes(),
                (scope, at) -> density(given, variable.allowsMissing())
                        .event(
                                scope,
                                at,
                                y -> LawCall.statement(
                                        law, y, List.of(scope.element(all, at)), variable.name, at, scope.span)));
    }

    private TaskTree form() {
        if (task == Task.FITTED) {
            roles.frozen.keySet().forEach(model::value);
        }
        var data = new DataShape(
                graph,
                reading,
                variable -> latent.contains(variable.name) || variable.allowsMissing(),
                roles::spelling);
        return new TaskTree(
                tree(),
                roles.of(graph, data),
                results,
                latent,
                redrawn,
                data.names(),
                values -> data.complete(data.withGaps(values)));
    }
}
