package org.kemiri.internal.dsl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kemiri.internal.ir.Type;

/**
 * Which variables a run over the draws of a fit takes from where, and what it gives back. Only what the results need is
 * taken, so that new data can leave the rest out.
 */
final class Replay {
    enum Task {
        /** On the fitted data: the frozen summaries, and the last state of each series. */
        REMEMBER,
        /** On the fitted data: the log density of each observation. */
        SCORE_FITTED,
        PREDICT,
        SCORE_NEW;

        boolean hasNewData() {
            return this == PREDICT || this == SCORE_NEW;
        }
    }

    /** An array with a value for each draw. */
    record Port(String name, List<Axis> axes, Type type) {}

    final Graph graph;
    final Roles roles;
    final Task task;

    /** The statements to run, in order. */
    final List<Declaration> steps = new ArrayList<>();

    /** The variables whose values, or log densities, are results. */
    final Set<Declaration> shown = new HashSet<>();

    /** Observed variables that are inputs to others. New data may give them, and the elements it lacks are drawn. */
    final Set<Declaration> optional = new HashSet<>();

    final List<Declaration> reading = new ArrayList<>();

    /** What is taken from the fit's draws. NaN marks a position that the fit never saw. */
    final List<Port> fitted = new ArrayList<>();

    /** What is taken from the remembered state. */
    final List<Port> remembered = new ArrayList<>();

    final List<Port> results = new ArrayList<>();

    private final Set<Term> needed = new HashSet<>();

    Replay(Graph graph, Roles roles, Task task) {
        this.graph = graph;
        this.roles = roles;
        this.task = task;
        if (task == Task.REMEMBER) {
            need(roles.frozen.keySet());
        }
        for (int i = graph.statements.size() - 1; i >= 0; i--) {
            Declaration statement = graph.statements.get(i);
            if (isResult(statement)) {
                shown.add(statement);
                need(List.of(statement.term));
            }
            if (needed.contains(statement.term)) {
                steps.add(0, statement);
                if (statement.isRandom() && shown.contains(statement) && task != Task.PREDICT) {
                    need(statement.law().terms());
                } else if (mayDraw(statement)) {
                    need(statement.law().termsOfDraw());
                }
            }
        }
        for (Declaration step : steps) {
            addPorts(step);
        }
        for (Map.Entry<Term, String> summary : roles.frozen.entrySet()) {
            List<Port> ports = task == Task.REMEMBER ? results : remembered;
            boolean wanted = task == Task.REMEMBER || (task.hasNewData() && needed.contains(summary.getKey()));
            if (wanted && ports.stream().noneMatch(port -> port.name().equals(summary.getValue()))) {
                ports.add(new Port(summary.getValue(), List.of(), Type.REAL));
            }
        }
    }

    /** Whether some elements of the variable may have to be drawn. */
    boolean mayDraw(Declaration variable) {
        return task.hasNewData()
                && variable.isRandom()
                && (roles.isOpen(variable) || (task == Task.PREDICT && isOutcome(variable)));
    }

    private boolean isOutcome(Declaration variable) {
        return variable.kind == Declaration.Kind.OBSERVED && !graph.isInDensity(variable.term);
    }

    private boolean isResult(Declaration statement) {
        boolean scored =
                statement.kind == Declaration.Kind.OBSERVED && (isOutcome(statement) || !statement.allowsMissing());
        return switch (task) {
            case REMEMBER -> roles.continues(statement);
            case SCORE_FITTED -> scored;
            case SCORE_NEW -> scored && roles.hasRows(statement);
            case PREDICT -> statement.kind == Declaration.Kind.DERIVED ? varies(statement) : mayDraw(statement);
        };
    }

    /** Whether a formula lies along an axis that new data changes, or sums up something that does. */
    private boolean varies(Declaration derived) {
        Set<Term> reads = new HashSet<>();
        reach(List.of(derived.term), reads);
        for (Declaration statement : graph.statements) {
            if (reads.contains(statement.term) && (roles.isOpen(statement) || isOutcome(statement))) {
                return true;
            }
        }
        return false;
    }

    private void addPorts(Declaration step) {
        boolean continues = task.hasNewData() && roles.continues(step);
        boolean newRows = task.hasNewData() && roles.hasRows(step);
        if (step.kind == Declaration.Kind.PARAMETER ? !continues : graph.isImputed(step) && !newRows) {
            fitted.add(new Port(step.name, step.axes(), Type.REAL));
        }
        if (continues) {
            remembered.add(new Port(Roles.stateName(step), List.of(), Type.REAL));
        }
        if (step.isInput() && !(task == Task.PREDICT && isOutcome(step))) {
            reading.add(step);
            if (mayDraw(step) && !(task == Task.SCORE_NEW && shown.contains(step))) {
                optional.add(step);
            }
        }
        if (shown.contains(step)) {
            results.add(
                    switch (task) {
                        case PREDICT -> new Port(step.name, step.axes(), step.term.type());
                        case REMEMBER -> new Port(Roles.stateName(step), List.of(), Type.REAL);
                        default ->
                            new Port(
                                    step.name,
                                    step.axes()
                                            .subList(
                                                    0,
                                                    step.axes().size()
                                                            - step.law().rank()),
                                    Type.REAL);
                    });
        }
    }

    private void need(Collection<Term> terms) {
        reach(terms, needed);
    }

    /** Adds the terms and what they are computed from. With new data, a frozen summary is computed from nothing. */
    private void reach(Collection<Term> terms, Set<Term> reached) {
        Deque<Term> pending = new ArrayDeque<>(terms);
        while (!pending.isEmpty()) {
            Term term = pending.pop();
            if (reached.add(term) && !(task.hasNewData() && roles.frozen.containsKey(term))) {
                pending.addAll(term.inputs());
            }
        }
    }
}
