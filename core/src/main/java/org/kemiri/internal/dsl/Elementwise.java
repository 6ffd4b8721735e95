package org.kemiri.internal.dsl;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.builtin.Operation;
import org.kemiri.internal.tensor.Tensor;

/**
 * The rule of a term that computes each element apart, from a call of one of Stan's functions. Those reject arguments
 * outside their domains, so a {@code where} must not call them for the elements that take its other side.
 *
 * @param function gives an element from those of the inputs
 */
record Elementwise(BiFunction<Builder, List<Node>, Node> function, Operation.Rule whole) implements Operation.Rule {
    /** Begins the operation of a call. */
    static final String CALL = "call_";

    /** Only a term that is a call, or follows from one element by element, gets this rule. */
    static Term term(
            String operation,
            List<Axis> axes,
            List<Term> inputs,
            BiFunction<Builder, List<Node>, Node> function,
            Operation.Rule whole) {
        boolean calls =
                operation.startsWith(CALL) || inputs.stream().anyMatch(input -> input.rule() instanceof Elementwise);
        return Term.of(operation, Type.REAL, axes, inputs, calls ? new Elementwise(function, whole) : whole);
    }

    @Override
    public Tensor emit(Builder builder, List<Tensor> inputs) {
        return whole.emit(builder, inputs);
    }

    /** One side of a {@code where}, with its calls made only where it is taken. A call that many elements share is always made. */
    static Term guarded(Term side, Term condition, boolean isTrueSide) {
        Map<Term, Term> rebuilt = new HashMap<>();
        for (Term term : side.rule() instanceof Elementwise ? Term.inOrder(List.of(side)) : List.<Term>of()) {
            if (term.rule() instanceof Elementwise rule && At.fits(condition.axes(), term.axes())) {
                List<Term> inputs = term.inputs().stream()
                        .map(input -> rebuilt.getOrDefault(input, input))
                        .toList();
                rebuilt.put(
                        term,
                        term.operation().startsWith(CALL)
                                ? Formulas.combine(
                                        term.operation() + (isTrueSide ? "_if" : "_unless"),
                                        SplitDensity.concat(inputs, List.of(condition)),
                                        (builder, at) -> rule.onlyIf(builder, at, isTrueSide))
                                : Formulas.combine(term.operation(), inputs, rule.function));
            }
        }
        return rebuilt.getOrDefault(side, side);
    }

    /** @param elements the arguments, and then the condition */
    private Node onlyIf(Builder builder, List<Node> elements, boolean isTrueSide) {
        int count = elements.size() - 1;
        Node isTrue = elements.get(count).isTrue();
        return builder.choose(
                Type.REAL,
                isTrueSide ? isTrue : isTrue.not(),
                () -> function.apply(builder, elements.subList(0, count)).toReal(),
                () -> Node.of(0.0));
    }
}
