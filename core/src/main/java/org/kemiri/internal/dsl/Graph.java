package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.kemiri.ModelException;
import org.kemiri.internal.data.Order;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.law.Censored;
import org.kemiri.internal.law.Hurdle;
import org.kemiri.internal.law.Sorted;

/** A finished model: its axes, and its statements in generative order. Immutable. */
final class Graph {
    final String name;
    final List<Axis> axes;
    final List<Declaration> statements;
    final SumOrder sumOrder;

    /** Every term that the log density reads. */
    private final Set<Term> inDensity;

    private final Set<Term> inLimits;

    /** The axes along which a scan runs. */
    private final Set<Axis> scanned = new HashSet<>();

    Graph(String name, List<Axis> axes, List<Declaration> statements, SumOrder sumOrder) {
        this.sumOrder = sumOrder;
        this.name = name;
        this.axes = List.copyOf(axes);
        this.statements = List.copyOf(statements);
        List<Term> arguments = new ArrayList<>();
        List<Term> limits = new ArrayList<>();
        for (Declaration statement : statements) {
            if (statement.kind != Declaration.Kind.DERIVED) {
                arguments.addAll(statement.arguments());
            }
            limits.addAll(statement.isRandom() ? statement.law().terms(LawTerm.Argument.Role.LIMIT) : List.of());
        }
        inDensity = Term.ancestry(arguments);
        inLimits = Term.ancestry(limits);
        for (Term term : terms()) {
            Term.Steps steps = term.steps();
            if (steps != null && steps.resumed() != null) {
                scanned.add(term.axes().get(0));
            }
        }
        for (Declaration statement : statements) {
            boolean censored = statement.isRandom()
                    && (statement.law().law instanceof Censored
                            || statement.law().has(Hurdle.class));
            if (isImputed(statement) && (statement.term.type() == Type.INT || censored)) {
                throw new ModelException(statement.where + ": other values depend on " + statement.name
                        + ", so its missing elements would be parameters, which cannot be discrete or censored, or have a hurdle."
                        + " Remove allowMissing(), and drop the incomplete rows");
            } else if (isImputed(statement) && sumOrder.covers(statement)) {
                throw new ModelException(statement.where + ": other values depend on " + statement.name
                        + ", so its missing elements would be parameters, which a discrete unknown cannot be summed out of."
                        + " Remove allowMissing(), and drop the incomplete rows");
            }
        }
    }

    /** All that the statements read. */
    Set<Term> terms() {
        return Term.ancestry(statements.stream()
                .flatMap(statement -> statement.arguments().stream())
                .toList());
    }

    List<Declaration> all(Declaration.Kind kind) {
        List<Declaration> matches = new ArrayList<>();
        for (Declaration statement : statements) {
            if (statement.kind == kind) {
                matches.add(statement);
            }
        }
        return matches;
    }

    Order orderOf(String size) {
        return axes.stream()
                .filter(axis -> axis.spelling().equals(size) || axis.name().equals(size))
                .findFirst()
                .map(this::orderOf)
                .orElse(Order.ANY);
    }

    private Order orderOf(Axis axis) {
        Order order = Order.ANY;
        for (Declaration statement : statements) {
            LawTerm law = statement.isRandom() ? statement.law() : null;
            if (law != null && law.isSeries() && statement.axes().contains(axis)) {
                return Order.STEPS;
            } else if (law != null
                    && law.law instanceof Sorted
                    && law.spans(statement.axes()).contains(axis)) {
                order = Order.RANKS;
            }
        }
        if (scanned.contains(axis)) {
            return Order.STEPS;
        }
        for (Term term : inDensity) {
            order = term.applies("vector") && term.axes().contains(axis) ? Order.RANKS : order;
        }
        return order;
    }

    boolean isInDensity(Term term) {
        return inDensity.contains(term);
    }

    boolean mayBeInfinite(Declaration statement) {
        return inLimits.contains(statement.term);
    }

    /** Whether missing elements are parameters, as the density reads them. Other missing elements are only predicted. */
    boolean isImputed(Declaration statement) {
        return statement.allowsMissing()
                && (isInDensity(statement.term) || statement.law().isSeries());
    }

    /** The variables that a statement reads, directly or through formulas. */
    static Set<String> reads(Declaration statement) {
        Set<String> names = new LinkedHashSet<>();
        for (Term leaf : Term.leaves(statement.arguments())) {
            if (leaf.name() != null) {
                names.add(leaf.name());
            }
        }
        return names;
    }

    List<String> outline() {
        List<String> lines = new ArrayList<>();
        for (Declaration statement : statements) {
            lines.add(statement.statement());
        }
        return lines;
    }

    List<String> warnings() {
        Set<String> informed = new HashSet<>();
        Set<String> used = new HashSet<>();
        for (int i = statements.size() - 1; i >= 0; i--) {
            Declaration statement = statements.get(i);
            Set<String> reads = reads(statement);
            used.addAll(reads);
            if (statement.kind == Declaration.Kind.OBSERVED
                    || statement.kind == Declaration.Kind.FACTOR
                    || informed.contains(statement.name)) {
                informed.addAll(reads);
            }
        }
        List<String> warnings = new ArrayList<>();
        for (Declaration statement : statements) {
            String subject = statement.where + ": " + statement.name;
            if (statement.kind == Declaration.Kind.DATA && !used.contains(statement.name)) {
                warnings.add(subject + " is declared as data, but never used");
            } else if (statement.kind == Declaration.Kind.PARAMETER && !informed.contains(statement.name)) {
                warnings.add(subject + " affects no observation, so its posterior is its prior");
            }
        }
        return warnings;
    }
}
