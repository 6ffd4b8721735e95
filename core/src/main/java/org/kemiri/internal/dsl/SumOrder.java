package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Type;

/**
 * The order in which a model's discrete unknowns are summed out. Each sum takes the factors that read its unknown, and is
 * itself a factor of any coarser unknowns that those read. Immutable.
 */
final class SumOrder {
    /** The cost is the product of the numbers of their values. */
    private static final int MOST_NESTED = 4;

    /**
     * Part of the log density.
     *
     * @param logs null for the prior of a chain, which is no sum over single elements
     * @param reaches for each unknown that it reads
     * @param statements those that it stands for
     */
    record Factor(@Nullable Term logs, Map<Declaration, Dependence> reaches, List<Declaration> statements, int depth) {}

    /** In order. Each reads only the unknowns of later ones. */
    final List<Sum> sums = new ArrayList<>();

    /** What stands in the log density for the unknowns and all that they affect. */
    final List<Factor> totals = new ArrayList<>();

    /** For each observation that reads an unknown and may have gaps, a variable for its data as given. */
    private final Map<Declaration, Term> gapped = new HashMap<>();

    /** @throws Dependence.Tangle if there is no cheap order */
    SumOrder(List<Declaration> statements, Map<Declaration, States> states) {
        List<Declaration> left = new ArrayList<>(statements);
        left.removeIf(statement -> !statement.isDiscreteUnknown());
        for (Declaration statement : left.isEmpty() ? List.<Declaration>of() : statements) {
            if (statement.isRandom() || statement.kind == Declaration.Kind.FACTOR) {
                add(statement, left);
            }
        }
        while (!left.isEmpty()) {
            Declaration next = left.stream()
                    .filter(unknown -> rival(unknown) == null)
                    .reduce((earlier, later) -> later)
                    .orElseThrow(() -> tangle(left.get(left.size() - 1)));
            left.remove(next);
            sumOut(next, Objects.requireNonNull(states.get(next)));
        }
    }

    private void add(Declaration statement, List<Declaration> unknowns) {
        Map<Declaration, Dependence> reaches = new LinkedHashMap<>();
        for (Declaration unknown : unknowns) {
            Dependence reach = unknown == statement
                    ? Dependence.ofItself(unknown.term)
                    : Dependence.of(statement, List.of(unknown.term));
            if (reach != null) {
                reaches.put(unknown, reach);
                String obstacle = obstacle(statement, reach, unknowns);
                if (obstacle != null) {
                    throw new Dependence.Tangle(unknown.term, obstacle);
                }
            }
        }
        if (reaches.isEmpty()) {
            return;
        } else if (statement.allowsMissing()) {
            gapped.put(statement, Term.variable(statement.name, Type.REAL, statement.axes()));
        }
        Term logs = !statement.isRandom()
                ? statement.term
                : statement.isChain() ? null : EventLaw.logDensities(statement, asGiven(statement));
        totals.add(new Factor(logs, reaches, List.of(statement), 0));
    }

    private static @Nullable String obstacle(Declaration statement, Dependence reach, List<Declaration> unknowns) {
        for (Term index : reach.indices()) {
            if (unknowns.stream().anyMatch(unknown -> unknown.term == index)) {
                return index + " is unknown too, and chooses among its elements";
            }
        }
        if (!statement.isRandom()) {
            return null;
        }
        LawTerm law = statement.law();
        List<Axis> events = EventLaw.events(statement);
        if (law.isSeries() && !law.arguments.isEmpty()) {
            return "the state of the recurrence " + statement.name + " would have to be kept for each of its values";
        } else if (Set.copyOf(events).size() < events.size()
                || !Collections.disjoint(events, law.spans(statement.axes()))) {
            return "the elements of " + statement.name + " cannot be taken one at a time";
        } else if (statement.kind != Declaration.Kind.PARAMETER || statement.isDiscreteUnknown()) {
            return null;
        } else if (statement.isNonCentred()) {
            return "it would decide the value of " + statement.name + ". Remove nonCentred()";
        }
        return law.isUnbounded() || law.isPositive()
                ? null
                : "it is in the prior of " + statement.name
                        + ", which must then be over all numbers or all positive ones";
    }

    /** Another unknown that is read with this one, and of which one element of this does not fix a single element. */
    private @Nullable Declaration rival(Declaration unknown) {
        Map<Declaration, Dependence> remaining = new HashMap<>();
        for (Factor factor : totals) {
            Dependence own = factor.reaches.get(unknown);
            if (own == null) {
                continue;
            } else if (factor.logs == null && !factor.statements.contains(unknown)) {
                return factor.statements.get(0);
            }
            for (Map.Entry<Declaration, Dependence> other : factor.reaches.entrySet()) {
                if (other.getKey() != unknown) {
                    Dependence left = left(unknown, own, other.getValue());
                    if (left == null || !left.equals(remaining.computeIfAbsent(other.getKey(), unused -> left))) {
                        return other.getKey();
                    }
                }
            }
        }
        return null;
    }

    /** What a reach becomes in the sum over an unknown; null if it would be to several elements. */
    private static @Nullable Dependence left(Declaration unknown, Dependence own, Dependence other) {
        if (other.axis() == null) {
            return other;
        }
        List<Term> rest = unknown.isChain() ? null : other.after(own);
        return rest == null ? null : new Dependence(unknown.axes().get(0), rest);
    }

    private Dependence.Tangle tangle(Declaration unknown) {
        Declaration other = Objects.requireNonNull(rival(unknown));
        return new Dependence.Tangle(
                unknown.term,
                "it is read together with " + other.name
                        + ", and the elements of neither lie within those of the other");
    }

    private void sumOut(Declaration unknown, States states) {
        List<Factor> taken = totals.stream()
                .filter(factor -> factor.reaches.containsKey(unknown))
                .toList();
        totals.removeIf(factor -> factor.reaches.containsKey(unknown));
        Map<Declaration, Dependence> remaining = new LinkedHashMap<>();
        List<Declaration> statements = new ArrayList<>();
        int depth = 0;
        for (Factor factor : taken) {
            Dependence own = Objects.requireNonNull(factor.reaches.get(unknown));
            factor.reaches.forEach((other, reach) -> {
                if (other != unknown) {
                    remaining.put(other, Objects.requireNonNull(left(unknown, own, reach)));
                }
            });
            statements.addAll(factor.statements);
            depth = Math.max(depth, factor.depth + 1);
        }
        if (depth > MOST_NESTED) {
            throw new Dependence.Tangle(
                    unknown.term, "more than " + MOST_NESTED + " discrete unknowns are read together");
        }
        var sum = new Sum(unknown, states, taken, remaining.isEmpty());
        sums.add(sum);
        totals.add(new Factor(sum.total(), remaining, statements, depth));
    }

    /** Whether a statement's density is inside a sum. */
    boolean covers(Declaration statement) {
        return totals.stream().anyMatch(total -> total.statements.contains(statement));
    }

    /** The term by which the sums read a variable. */
    Term asGiven(Declaration variable) {
        return gapped.getOrDefault(variable, variable.term);
    }

    /** For an observation inside a sum: the log density of each event given all the others, with the unknown summed out. */
    Term leftOut(Declaration observed) {
        return sums.stream()
                .map(sum -> sum.leftOut(observed))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    }
}
