package org.kemiri.internal.dsl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.model.builtin.Operation;
import org.kemiri.internal.spi.Language.Quantity;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** A whole-array expression. Immutable, and compared by identity. */
final class Term implements Quantity {
    /** A rule that finds each input by its term. */
    @FunctionalInterface
    interface Reader {
        Tensor emit(Builder builder, Map<Term, Tensor> inputs);
    }

    /**
     * Of a term whose elements along its first axis follow from those before, within each group if there are groups.
     *
     * @param resumed what it is in a prediction whose rows go on from the fitted ones; null if it starts afresh
     */
    record Steps(@Nullable Panel panel, @Nullable Term resumed) {}

    private static final String CURRENT = "current";
    private static final String KEPT = "kept";
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final String operation;
    private final @Nullable String name;
    private final Type type;
    private final List<Axis> axes;
    private final List<Term> inputs;
    private final Operation.@Nullable Rule rule;
    private final List<Axis> spans;
    private final @Nullable Steps steps;
    private final long hash;
    private final int depth;

    private Term(
            String operation,
            @Nullable String name,
            Type type,
            List<Axis> axes,
            List<Term> inputs,
            Operation.@Nullable Rule rule,
            List<Axis> spans) {
        this(operation, name, type, axes, inputs, rule, spans, null);
    }

    private Term(
            String operation,
            @Nullable String name,
            Type type,
            List<Axis> axes,
            List<Term> inputs,
            Operation.@Nullable Rule rule,
            List<Axis> spans,
            @Nullable Steps steps) {
        this.steps = steps;
        this.spans = List.copyOf(spans);
        this.operation = operation;
        this.name = name;
        this.type = type;
        this.axes = List.copyOf(axes);
        this.inputs = List.copyOf(inputs);
        this.rule = rule;
        hash = hash(operation, inputs);
        int deepest = 0;
        for (Term input : inputs) {
            deepest = Math.max(deepest, input.depth);
        }
        depth = deepest + 1;
    }

    /** @param operation names the rule, so that equal operations on equal inputs mean equal values */
    static Term of(String operation, Type type, List<Axis> axes, List<Term> inputs, Operation.Rule rule) {
        return new Term(operation, null, type, axes, inputs, rule, List.of());
    }

    static Term reading(String operation, Type type, List<Axis> axes, List<Term> inputs, Reader reader) {
        List<Term> distinct = List.copyOf(new LinkedHashSet<>(inputs));
        return of(operation, type, axes, distinct, (builder, values) -> {
            Map<Term, Tensor> byTerm = new HashMap<>();
            for (int i = 0; i < values.size(); i++) {
                byTerm.put(distinct.get(i), values.get(i));
            }
            return reader.emit(builder, byTerm);
        });
    }

    /** This term's value among the inputs of a {@link Reader}. */
    Tensor in(Map<Term, Tensor> values) {
        return Objects.requireNonNull(values.get(this), operation);
    }

    Term stepping(@Nullable Panel panel, @Nullable Term resumed) {
        return new Term(operation, name, type, axes, inputs, rule, spans, new Steps(panel, resumed));
    }

    /** The value that this term had in the fit, for a prediction to read. It lies along {@code along}. */
    Term kept(List<Axis> along) {
        List<Term> withSizes = new ArrayList<>(List.of(this));
        axes.forEach(axis -> withSizes.add(axis.size()));
        return of(KEPT, Type.REAL, along, withSizes, (builder, in) -> Shapes.real(in.get(0)));
    }

    /** A symbol for the element, or with a {@code rank} of 1 the row, at the position in hand. */
    Term current(int rank) {
        return rank() == rank
                ? this
                : new Term(CURRENT, null, type, axes.subList(rank() - rank, rank()), List.of(this), null, List.of());
    }

    /** The same term, marked as one whose elements each depend on all the positions of these axes. */
    Term spanning(List<Axis> whole) {
        return new Term(operation, name, type, axes, inputs, rule, whole, steps);
    }

    static Term constant(Type type, double value) {
        String text = type == Type.INT ? Integer.toString((int) value) : Double.toString(value);
        return of(text, type, List.of(), List.of(), (builder, none) -> Tensor.scalar(Node.constant(type, value)));
    }

    /** A declared variable, whose value a {@link Scope} is given. */
    static Term variable(String name, Type type, List<Axis> axes) {
        return new Term(name, name, type, axes, List.of(), null, List.of());
    }

    /** The argument of a lambda. */
    static Term symbol(String role, Type type, List<Axis> axes) {
        return new Term("$" + role, null, type, axes, List.of(), null, List.of());
    }

    /** The same value under a name. */
    Term named(String newName) {
        return new Term(newName, newName, type, axes, List.of(this), (builder, value) -> value.get(0), List.of());
    }

    @Override
    public @Nullable String name() {
        return name;
    }

    Type type() {
        return type;
    }

    List<Axis> axes() {
        return axes;
    }

    int rank() {
        return axes.size();
    }

    List<Term> inputs() {
        return inputs;
    }

    List<Axis> spans() {
        return spans;
    }

    int depth() {
        return depth;
    }

    boolean applies(String ruleName) {
        return name == null && operation.equals(ruleName);
    }

    String operation() {
        return operation;
    }

    /** Whether it is a number, which its operation spells. */
    boolean isConstant() {
        return rule != null && inputs.isEmpty();
    }

    boolean isSymbol() {
        return rule == null && name == null;
    }

    boolean isCurrent() {
        return applies(CURRENT);
    }

    /** For a {@link #current} symbol, the axes whose position in hand it takes. */
    List<Axis> dropped() {
        return inputs.get(0).axes.subList(0, inputs.get(0).rank() - rank());
    }

    boolean isKept() {
        return applies(KEPT);
    }

    @Nullable
    Steps steps() {
        return steps;
    }

    Operation.@Nullable Rule rule() {
        return rule;
    }

    /** Equal for terms that are written alike, in every JVM. */
    long hash() {
        return hash;
    }

    static long hash(String operation, List<Term> inputs) {
        long hash = inputs.size();
        for (int i = 0; i < operation.length(); i++) {
            hash = Long.rotateLeft((hash ^ operation.charAt(i)) * MULTIPLIER, 29);
        }
        for (Term input : inputs) {
            hash = Long.rotateLeft((hash * MULTIPLIER ^ input.hash) * MULTIPLIER, 29);
        }
        return hash;
    }

    /** The given terms and all that they are computed from. */
    static Set<Term> ancestry(Collection<Term> terms) {
        Set<Term> seen = new LinkedHashSet<>(terms);
        Deque<Term> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty()) {
            for (Term input : pending.remove().inputs) {
                if (seen.add(input)) {
                    pending.add(input);
                }
            }
        }
        return seen;
    }

    /** The same, each after its inputs. */
    static List<Term> inOrder(Collection<Term> terms) {
        List<Term> all = new ArrayList<>(ancestry(terms));
        all.sort(Comparator.comparingInt(Term::depth));
        return all;
    }

    /** The variables and symbols that the given terms read. */
    static List<Term> leaves(Collection<Term> terms) {
        List<Term> leaves = new ArrayList<>();
        for (Term term : ancestry(terms)) {
            if (term.rule == null) {
                leaves.add(term);
            }
        }
        return leaves;
    }

    @Override
    public String toString() {
        return describe(4);
    }

    /** A name may end in # and the digest of a lambda, which tells models apart but says nothing to a reader. */
    static String withoutDigest(String name) {
        return name.replaceFirst("#.*", "");
    }

    boolean hasDigest() {
        return operation.contains("#");
    }

    private String describe(int levels) {
        if (name != null || inputs.isEmpty()) {
            return operation;
        }
        List<String> parts = new ArrayList<>();
        for (Term input : inputs) {
            parts.add(levels == 0 ? "..." : input.describe(levels - 1));
        }
        return withoutDigest(operation) + "(" + String.join(", ", parts) + ")";
    }
}
