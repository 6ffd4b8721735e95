package org.kemiri.internal.dsl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.tensor.Tensor;

/** The values of terms at one place in a procedure. Each term is emitted once, when it is first needed. */
final class Scope {
    /** A chain of unstored elementwise terms is cut at this length, as reading an element recurses through it. */
    private static final int LONGEST_CHAIN = 128;

    final Builder builder;
    private final Map<Term, Tensor> values;
    private final Set<Term> data;
    private final Map<Term, Term> origins = new HashMap<>();

    Scope(Builder builder) {
        this(builder, new HashMap<>(), new HashSet<>());
    }

    private Scope(Builder builder, Map<Term, Tensor> values, Set<Term> data) {
        this.builder = builder;
        this.values = values;
        this.data = data;
    }

    /** A scope for the body of a loop or a branch, whose values do not outlive it. */
    Scope nested() {
        return in(builder);
    }

    /** A scope for another procedure. This one must hold only values that binding has shared. */
    Scope in(Builder other) {
        return new Scope(other, new HashMap<>(values), new HashSet<>(data));
    }

    void bind(Term term, Tensor value) {
        values.put(term, value);
    }

    void bindData(Term term, Tensor value) {
        bind(term, value);
        data.add(term);
    }

    boolean isData(Term term) {
        return areData(List.of(term));
    }

    boolean areData(List<Term> terms) {
        return data.containsAll(Term.leaves(terms));
    }

    /** The named variables that a term is computed from. A symbol stands for the term that it was {@link #equate}d to. */
    List<Term> sources(Term term) {
        List<Term> sources = new ArrayList<>();
        for (Term leaf : Term.leaves(List.of(term))) {
            Term origin = origins.get(leaf);
            sources.addAll(origin == null ? List.of(leaf) : sources(origin));
        }
        return sources;
    }

    /** Gives a symbol the value of another term at one position, if that has a value here. */
    void equate(Term symbol, Term origin, At at) {
        if (find(origin) != null) {
            bind(symbol, Tensor.scalar(at(origin, at).toReal()));
            origins.put(symbol, origin);
        }
    }

    Tensor value(Term term) {
        return Objects.requireNonNull(find(term), "a term reads a variable that has no value");
    }

    Node at(Term term, At at) {
        return value(term).at(builder, at.indicesFor(term.axes()));
    }

    /** Like {@link #at}, but NaN if the term reads a variable that has no value here. */
    Node atIfKnown(Term term, At at) {
        return find(term) == null ? Node.of(Double.NaN) : at(term, at);
    }

    Node size(Axis axis) {
        return value(axis.size()).at(builder);
    }

    List<Node> sizes(List<Axis> axes) {
        List<Node> sizes = new ArrayList<>(axes.size());
        for (Axis axis : axes) {
            sizes.add(size(axis));
        }
        return sizes;
    }

    /** Before a loop over {@code axes}: emits all that can be known of the terms, storing what will be read again. */
    void prepare(List<Term> terms, List<Axis> axes) {
        for (Term term : terms) {
            Tensor value = find(term);
            if (value != null && term.rank() > 0 && !term.axes().containsAll(axes)) {
                bind(term, value.stored(builder));
            }
        }
    }

    /** Null if the term reads a variable that has no value. Uses a work list, as formulas can be very deep. */
    @Nullable
    Tensor find(Term root) {
        Set<Term> unknown = new HashSet<>();
        Deque<Term> pending = new ArrayDeque<>();
        pending.push(root);
        while (!pending.isEmpty()) {
            Term term = pending.peek();
            int waiting = pending.size();
            if (!values.containsKey(term) && !unknown.contains(term)) {
                List<Tensor> inputs = new ArrayList<>();
                for (Term input : term.inputs()) {
                    Tensor value = values.get(input);
                    if (value != null) {
                        inputs.add(value);
                    } else if (!unknown.contains(input)) {
                        pending.push(input);
                    }
                }
                if (pending.size() > waiting) {
                    continue;
                }
                Term.Rule rule = term.rule();
                if (rule == null || inputs.size() < term.inputs().size()) {
                    unknown.add(term);
                } else {
                    values.put(term, settle(term, rule.emit(builder, inputs)));
                }
            }
            pending.pop();
        }
        return values.get(root);
    }

    private Tensor settle(Term term, Tensor value) {
        if (value.rank() == 0 || term.depth() % LONGEST_CHAIN == 0) {
            return value.stored(builder);
        }
        return value.storage() != null ? value : Tensor.of(value.type(), value.sizes(), new LastElement(value));
    }

    /** Remembers the element last asked for, so that a formula which uses a term twice does not emit it twice. */
    private static final class LastElement implements Tensor.Element {
        private final Tensor source;
        private @Nullable Block block;
        private List<Node> indices = List.of();
        private Node element = Node.of(0);

        LastElement(Tensor source) {
            this.source = source;
        }

        @Override
        public Node at(Builder builder, List<Node> wanted) {
            if (block != builder.current() || !indices.equals(wanted)) {
                element = source.at(builder, wanted);
                block = builder.current();
                indices = List.copyOf(wanted);
            }
            return element;
        }
    }
}
