package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kemiri.Values;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.predict.AxisRoles;

/** What each axis of a model means to a prediction, and which values must therefore be carried over from the fit. */
final class Roles {
    /** The axes of observations. A prediction has positions of its own on them. */
    final Set<Axis> rows = new LinkedHashSet<>();

    /** The axes that an index points into, finer ones first. A prediction may add positions to them. */
    final List<Axis> groups = new ArrayList<>();

    /** The summaries that keep their fitted values, each with the name under which it is stored. */
    final Map<Term, String> frozen = new LinkedHashMap<>();

    /** The scans along the rows, each with the term that goes on from where it ended. */
    final Map<Term, Term> resumed = new LinkedHashMap<>();

    /** The Gaussian processes along rows or groups, each with its laws on new ones. */
    final Map<Declaration, GaussianProcess.Conditional> processes = new LinkedHashMap<>();

    /** What ties the rows together, and so rules new ones out; or null. */
    final @Nullable String tiesRows;

    Roles(Graph graph) {
        Set<Term> terms = graph.terms();
        List<Declaration> indices = graph.all(Declaration.Kind.DATA);
        indices.removeIf(data -> data.range == null);
        findRows(graph, indices);
        findGroups(indices, closed(graph));
        findContinuations(graph, terms);
        tiesRows = findTie(graph);
        findFrozen(graph, terms);
    }

    /** The axes whose positions are tied together. An unknown Gaussian process says how to add to its own. */
    private static Set<Axis> closed(Graph graph) {
        Set<Axis> closed = new HashSet<>();
        List<Term> arguments = new ArrayList<>();
        for (Declaration statement : graph.statements) {
            GaussianProcess process = process(graph, statement);
            if (process != null && !statement.isInput()) {
                arguments.addAll(process.terms());
                closed.addAll(
                        process.points().axes().subList(1, process.points().rank()));
            } else {
                arguments.addAll(statement.arguments());
                closed.addAll(spans(statement));
            }
        }
        for (Term term : Term.ancestry(arguments)) {
            closed.addAll(term.rank() > 0 ? term.spans() : List.of());
        }
        return closed;
    }

    private static @Nullable GaussianProcess process(Graph graph, Declaration statement) {
        return statement.isRandom() && !graph.sumOrder.covers(statement) ? statement.law().process : null;
    }

    private void findContinuations(Graph graph, Set<Term> terms) {
        for (Term term : terms) {
            Term.Steps steps = term.steps();
            if (steps != null
                    && steps.resumed() != null
                    && rows.contains(term.axes().get(0))
                    && !readsSymbol(term)) {
                resumed.put(term, steps.resumed());
            }
        }
        List<Term> onNewRows = new ArrayList<>(resumed.values());
        for (Declaration statement : graph.statements) {
            GaussianProcess process = process(graph, statement);
            if (process != null && isOpen(statement)) {
                GaussianProcess.Conditional given = process.given(statement.term, !hasRows(statement));
                processes.put(statement, given);
                onNewRows.addAll(given.joint().terms());
            }
        }
        for (Term term : Term.ancestry(onNewRows)) {
            if (term.isKept()) {
                frozen.put(term, "kept_" + Long.toHexString(term.hash()));
            }
        }
    }

    private static boolean readsSymbol(Term term) {
        return Term.leaves(List.of(term)).stream().anyMatch(Term::isSymbol);
    }

    private static List<Axis> spans(Declaration statement) {
        return statement.isRandom() ? statement.law().spans(statement.axes()) : List.of();
    }

    private @Nullable String findTie(Graph graph) {
        List<Term> arguments = new ArrayList<>();
        for (Declaration statement : graph.statements) {
            if (processes.containsKey(statement)) {
                arguments.addAll(Objects.requireNonNull(statement.law().process).terms());
            } else if (!Collections.disjoint(rows, spans(statement))) {
                return "those of " + statement.name + " (" + statement.where + ") are drawn together";
            } else if (statement.kind != Declaration.Kind.DERIVED) {
                arguments.addAll(statement.arguments());
            }
        }
        for (Term term : Term.ancestry(arguments)) {
            Term.Steps steps = term.steps();
            if (term.rank() > 0 && !Collections.disjoint(rows, term.spans())) {
                return term + " depends on all the rows at once";
            } else if (steps != null
                    && steps.resumed() != null
                    && rows.contains(term.axes().get(0))
                    && readsSymbol(term)) {
                return "a scan inside a series' lambda runs over all the rows at each step";
            }
        }
        return null;
    }

    private void findRows(Graph graph, List<Declaration> indices) {
        for (Declaration statement : graph.statements) {
            boolean observes = statement.kind == Declaration.Kind.OBSERVED || statement.kind == Declaration.Kind.FACTOR;
            boolean readsRows = observes || indices.contains(statement);
            if (readsRows && !statement.axes().isEmpty()) {
                rows.add(statement.axes().get(0));
            }
        }
        for (Declaration index : indices) {
            rows.remove(index.range);
        }
    }

    /** An axis whose positions cannot be worked out from finer ones, as in a tree of parents, stays as it was. */
    private void findGroups(List<Declaration> indices, Set<Axis> closed) {
        List<Declaration> pending = new ArrayList<>(indices);
        pending.removeIf(index -> closed.contains(index.range)
                || Objects.requireNonNull(index.range).isFixed());
        for (int i = 0; i < pending.size(); i++) {
            Axis range = Objects.requireNonNull(pending.get(i).range);
            boolean ready = true;
            for (Declaration into : pending) {
                for (Declaration finer : into.range == range ? pending : List.<Declaration>of()) {
                    ready &= finer.range != into.axes().get(0);
                }
            }
            if (ready) {
                groups.add(range);
                pending.removeIf(index -> index.range == range);
                i = -1;
            }
        }
    }

    /** A summary of groups is always frozen, and one of rows if a distribution or a scan reads it, however often it is written. */
    private void findFrozen(Graph graph, Set<Term> terms) {
        Set<Long> hashes = new HashSet<>();
        Set<Term> inScans = Term.ancestry(resumed.keySet());
        for (Term term : terms) {
            boolean ofRows =
                    !Collections.disjoint(rows, term.spans()) && (graph.isInDensity(term) || inScans.contains(term));
            if (term.rank() == 0 && (ofRows || !Collections.disjoint(groups, term.spans()))) {
                hashes.add(term.hash());
            }
        }
        for (Term term : terms) {
            if (hashes.contains(term.hash()) && !readsSymbol(term)) {
                frozen.put(term, "summary_" + Long.toHexString(term.hash()));
            }
        }
    }

    /** A prediction takes the number of rows as data even if the model fixes it, so that each axis of rows has a name. */
    String spelling(Axis axis) {
        return rows.contains(axis) ? axis.name() : axis.spelling();
    }

    AxisRoles of(Graph graph, DataShape data) {
        Values fixed = Values.empty();
        for (Axis axis : rows) {
            fixed = axis.isFixed() ? fixed.with(axis.name(), axis.fixedSize()) : fixed;
        }
        Set<String> sizes = new LinkedHashSet<>();
        graph.axes.stream()
                .filter(axis -> !axis.isFixed() || rows.contains(axis))
                .forEach(axis -> sizes.add(axis.name()));
        return new AxisRoles(
                SplitDensity.concat(data.inputs, data.others),
                sizes,
                rows.stream().map(Axis::name).collect(Collectors.toCollection(LinkedHashSet::new)),
                groups.stream().map(Axis::name).toList(),
                graph::orderOf,
                new AxisRoles.Named(fixed, tiesRows, needsRows()));
    }

    private @Nullable String needsRows() {
        return processes.keySet().stream()
                .filter(this::hasRows)
                .findFirst()
                .map(process -> process.name + " (" + process.where + ") is an exact Gaussian process")
                .orElse(null);
    }

    boolean hasRows(Declaration variable) {
        return !Collections.disjoint(rows, variable.axes());
    }

    /** Whether a prediction may have positions of the variable that the fit had not. */
    boolean isOpen(Declaration variable) {
        return hasRows(variable) || !Collections.disjoint(groups, variable.axes());
    }

    /** Whether the variable is a series that goes on from where the fit's ended. */
    boolean continues(Declaration variable) {
        return variable.isRandom() && variable.law().isSeries() && hasRows(variable);
    }

    static String stateName(Declaration series) {
        return series.name + "_state";
    }
}
