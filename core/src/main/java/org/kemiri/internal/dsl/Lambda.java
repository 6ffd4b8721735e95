package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.lower.Recipe;
import org.kemiri.internal.tensor.Tensor;

/**
 * What a user's function made of symbols, ready to be emitted at any values of them. The largest terms that read no symbol
 * are its captures, which are computed outside it. Immutable.
 *
 * <p>It may run at one position of some axes. A capture along such an axis is then cut to that one position, so the rules
 * of the body need not know.
 */
final class Lambda {
    final List<Term> results;

    private final List<Term> symbols;
    private final Predicate<Axis> isAlong;
    private final Set<Term> captures = new LinkedHashSet<>();

    /** Each after its inputs. */
    private final List<Term> body = new ArrayList<>();

    /** @param isAlong tells the axes at one position of which it runs */
    Lambda(List<Term> symbols, Predicate<Axis> isAlong, List<Term> results) {
        this.symbols = List.copyOf(symbols);
        this.isAlong = isAlong;
        this.results = List.copyOf(results);
        List<Term> all = Term.inOrder(results);
        Set<Term> inner = new HashSet<>(symbols);
        for (Term term : all) {
            boolean follows = term.inputs().stream().anyMatch(inner::contains);
            if (follows && term.isCurrent()) {
                throw Mistake.of("current(...) cannot take " + term.inputs().get(0)
                        + ", which is computed for the position in hand. Apply it to what that is computed from");
            } else if (follows || isOwnCurrent(term)) {
                inner.add(term);
            }
        }
        Set<Term> needed = new HashSet<>(results);
        for (int i = all.size() - 1; i >= 0; i--) {
            Term term = all.get(i);
            if (needed.contains(term) && inner.contains(term) && !symbols.contains(term) && !term.isCurrent()) {
                needed.addAll(term.inputs());
            }
        }
        for (Term term : all) {
            if (needed.contains(term) && !symbols.contains(term)) {
                (term.isConstant() || (inner.contains(term) && !term.isCurrent()) ? body : captures).add(term);
            }
        }
    }

    private boolean isOwnCurrent(Term term) {
        return term.isCurrent() && term.dropped().stream().allMatch(isAlong);
    }

    /** Throws unless the body treats each position of its axes by itself. */
    Lambda requireLocal(String owner) {
        for (Term term : body) {
            List<Axis> crossed = new ArrayList<>(spans(term));
            crossed.addAll(term.applies("at") ? term.inputs().get(0).axes().subList(0, 1) : List.of());
            crossed.addAll(
                    term.applies(MatrixFormulas.AT_COLUMNS)
                            ? term.inputs().get(0).axes().subList(1, 2)
                            : List.of());
            for (Axis axis : crossed) {
                if (isAlong.test(axis)) {
                    throw Mistake.of(owner + " runs at one position of " + axis + " at a time, but " + term
                            + " reads others. For the element in hand, use current(...)");
                }
            }
        }
        return this;
    }

    List<Term> captures() {
        return List.copyOf(captures);
    }

    /** What a term must read to run it. */
    List<Term> inputs() {
        return captures.stream().map(this::source).toList();
    }

    Term source(Term capture) {
        return isOwnCurrent(capture) ? capture.inputs().get(0) : capture;
    }

    /** The axes whose positions the body ties together. */
    List<Axis> spans() {
        return body.stream().flatMap(term -> spans(term).stream()).toList();
    }

    private static List<Axis> spans(Term term) {
        return term.steps() == null
                ? term.spans()
                : SplitDensity.concat(term.spans(), term.axes().subList(0, 1));
    }

    /** Equal for functions that are written alike, whatever they capture. */
    String digest() {
        Map<Term, String> names = new HashMap<>();
        symbols.forEach(symbol -> names.put(symbol, "$" + names.size()));
        captures.forEach(capture -> names.put(capture, "#" + inputs().indexOf(source(capture)) + "." + capture.rank()));
        StringBuilder text = new StringBuilder();
        for (Term term : body) {
            text.append(term.operation())
                    .append(term.inputs().stream().map(names::get).toList());
            names.put(term, "@" + names.size());
        }
        results.forEach(result -> text.append(names.get(result)));
        return Long.toHexString(Term.hash(text.toString(), inputs()));
    }

    /** Before a loop over {@code axes}: stores the inputs that more than one pass would compute. */
    void prepare(Builder builder, Map<Term, Tensor> inputs, List<Axis> axes) {
        for (Term input : inputs()) {
            if (input.rank() > 0 && (axes.isEmpty() || !input.axes().containsAll(axes))) {
                inputs.put(input, input.in(inputs).stored(builder));
            }
        }
    }

    /** The results at one position. They have lost its axes. */
    List<Tensor> at(Builder builder, Map<Term, Tensor> inputs, Map<Axis, Node> position, List<Tensor> arguments) {
        List<Tensor> cut = new ArrayList<>();
        for (Term capture : captures) {
            Term source = source(capture);
            Tensor value = source.in(inputs);
            for (int axis = source.rank() - 1; axis >= 0; axis--) {
                Node index = position.get(source.axes().get(axis));
                if (index != null) {
                    value = axis < source.rank() - capture.rank()
                            ? value.slice(axis, index)
                            : value.range(axis, index, Node.of(1));
                }
            }
            cut.add(value.rank() == 0 ? value.copy(builder) : value);
        }
        List<Tensor> values = apply(builder, cut, arguments, results);
        for (int i = 0; i < values.size(); i++) {
            List<Axis> axes = results.get(i).axes();
            for (int axis = axes.size() - 1; axis >= 0; axis--) {
                if (position.containsKey(axes.get(axis))) {
                    values.set(i, values.get(i).slice(axis, Node.of(0)));
                }
            }
        }
        return values;
    }

    /**
     * Some of the results.
     *
     * @param captured a value for each of {@link #captures}
     */
    List<Tensor> apply(Builder builder, List<Tensor> captured, List<Tensor> arguments, List<Term> wanted) {
        Map<Term, Tensor> values = new HashMap<>();
        for (Term capture : captures) {
            values.put(capture, captured.get(values.size()));
        }
        for (int i = 0; i < arguments.size(); i++) {
            values.put(symbols.get(i), arguments.get(i));
        }
        Set<Term> needed = Term.ancestry(wanted);
        for (Term term : body) {
            if (needed.contains(term)) {
                List<Tensor> inputs =
                        term.inputs().stream().map(input -> input.in(values)).toList();
                Tensor value = Objects.requireNonNull(term.rule()).emit(builder, inputs);
                values.put(term, Scope.isStored(term) ? value.stored(builder) : Recipe.of(value));
            }
        }
        return wanted.stream().map(result -> result.in(values)).collect(Collectors.toCollection(ArrayList::new));
    }
}
