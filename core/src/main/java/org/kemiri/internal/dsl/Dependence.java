package org.kemiri.internal.dsl;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.tensor.Tensor;

/**
 * Which one element of a discrete unknown each element of a term depends on: take its position on an axis, and follow
 * some indices in turn.
 *
 * @param axis null if the unknown is a single number
 */
record Dependence(@Nullable Axis axis, List<Term> indices) {
    /** Some term depends on several elements of an unknown at once. */
    static final class Tangle extends RuntimeException {
        private static final long serialVersionUID = 1;

        Tangle(Term unknown, String reason) {
            super(unknown + " is discrete, and cannot be summed out cheaply: " + reason, null, false, false);
        }
    }

    static Dependence ofItself(Term unknown) {
        return new Dependence(unknown.rank() == 0 ? null : unknown.axes().get(0), List.of());
    }

    /**
     * For the arguments of a variable's law, or the formula of a factor. Null if they do not depend on the unknown.
     *
     * @param copies terms that have one value, each of which counts as the unknown
     * @throws Tangle if one event depends on several of its elements
     */
    static @Nullable Dependence of(Declaration statement, List<Term> copies) {
        Term unknown = copies.get(0);
        Map<Term, Dependence> reaches = new HashMap<>();
        copies.forEach(copy -> reaches.put(copy, ofItself(copy)));
        for (Term term : Term.inOrder(statement.arguments())) {
            for (Term input : term.inputs()) {
                Dependence reach = reaches.get(input);
                if (reach != null) {
                    reaches.merge(
                            term, reach.through(input, term, unknown), (one, other) -> same(one, other, term, unknown));
                }
            }
        }
        Dependence whole = statement.arguments().stream()
                .map(reaches::get)
                .filter(Objects::nonNull)
                .reduce((one, other) -> same(one, other, statement.term, unknown))
                .orElse(null);
        if (whole != null
                && whole.axis != null
                && statement.isRandom()
                && (statement.law().spans(statement.axes()).contains(whole.axis)
                        || !statement.axes().contains(whole.axis))) {
            throw new Tangle(unknown, "one draw of " + statement.name + " depends on all its elements");
        }
        return whole;
    }

    private static Dependence same(Dependence one, Dependence other, Term term, Term unknown) {
        if (other.after(one) == null || one.after(other) == null) {
            throw new Tangle(unknown, "one element of " + term + " depends on two of its elements");
        }
        return one;
    }

    /** That of a term, where this is that of one of its inputs. */
    private Dependence through(Term input, Term term, Term unknown) {
        Term.Steps steps = term.steps();
        Panel panel = steps == null ? null : steps.panel();
        if (axis == null || term.isCurrent() || !input.axes().contains(axis)) {
            // What follows from the element in hand has lost the axis, and still reads that one element.
            return this;
        } else if (term.applies("at")
                && input == term.inputs().get(0)
                && input.axes().get(0) == axis) {
            return via(term.inputs().get(1));
        } else if (panel != null && axis == panel.groups() && !term.spans().contains(axis)) {
            return via(panel.index());
        }
        boolean isOfItsGroup = panel != null && after(new Dependence(null, List.of()).via(panel.index())) != null;
        boolean accumulates = steps != null && term.axes().get(0) == axis && !isOfItsGroup;
        if (accumulates || term.spans().contains(axis) || Collections.frequency(term.axes(), axis) != 1) {
            throw new Tangle(unknown, term + " depends on many of its elements at once");
        }
        return this;
    }

    /** This reach, for the rows of an index into its axis. */
    private Dependence via(Term index) {
        if (index.applies("at")) {
            return via(index.inputs().get(0)).via(index.inputs().get(1));
        }
        return new Dependence(index.axes().get(0), SplitDensity.concat(List.of(index), indices));
    }

    /** The indices that lead on from the element that {@code finer} reaches to this one's; null if it does not fix it. */
    @Nullable
    List<Term> after(Dependence finer) {
        if (axis == null) {
            return List.of();
        }
        int shared = finer.indices.size();
        return axis == finer.axis
                        && shared <= indices.size()
                        && indices.subList(0, shared).equals(finer.indices)
                ? indices.subList(shared, indices.size())
                : null;
    }

    /** The position of the element reached; none for a single number. */
    List<Node> from(Builder builder, Map<Term, Tensor> inputs, At<Node> at) {
        if (axis == null) {
            return List.of();
        }
        Node position = at.indices().get(at.axes().indexOf(axis));
        for (Term index : indices) {
            position = index.in(inputs).at(builder, position);
        }
        return List.of(position);
    }
}
