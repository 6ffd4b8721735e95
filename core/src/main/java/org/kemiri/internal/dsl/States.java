package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Bounds;

/**
 * The values that a discrete unknown can take: consecutive integers, the same for all its elements. They follow from the
 * data alone.
 *
 * @param least as terms count it, which for a position is from 0
 */
record States(Term least, Axis axis) {
    private static final int MOST = 100_000;

    /** @param isData tells the variables that are known when the data is bound */
    static States of(Declaration unknown, Predicate<Term> isData) {
        if (unknown.range != null) {
            return new States(Term.constant(Type.INT, 0), unknown.range);
        }
        LawTerm law = unknown.law();
        Term hidden = Term.constant(Type.REAL, Double.NaN);
        List<EventLaw> steps = new ArrayList<>();
        List<Term> inputs = new ArrayList<>();
        for (LawTerm step : law.isSeries() ? law.parts : List.of(law)) {
            List<Term> known = step.operands.stream()
                    .map(operand ->
                            Term.leaves(List.of(operand.term())).stream().allMatch(isData) ? operand.term() : hidden)
                    .toList();
            steps.add(new EventLaw(unknown, step, known));
            inputs.addAll(steps.get(steps.size() - 1).inputs());
        }
        Bounds.Interval any = probe(unknown, steps, inputs);
        for (Node end : List.of(any.lower(), any.upper())) {
            if (end.isConstant() && !Double.isFinite(end.constant())) {
                throw Mistake.of(
                        unknown.name + " is discrete, so each of its values must be summed over, but the data sets no "
                                + (end == any.lower()
                                        ? "least one. Truncate it with above"
                                        : "greatest one. Truncate it with below")
                                + "(bound), where the bound is a constant or data");
            }
        }
        if (any.lower().isConstant() && any.upper().isConstant()) {
            double least = Math.ceil(any.lower().constant());
            double count = Math.floor(any.upper().constant()) - least + 1;
            if (count < 1 || count > MOST) {
                throw Mistake.of(unknown.name + " would have " + (long) count
                        + " values to sum over, but may have from 1 to " + MOST);
            }
            return new States(Term.constant(Type.INT, least), Axis.fixed("values of " + unknown.name, (int) count));
        }
        Term ends = Term.reading(
                "ends",
                Type.INT,
                List.of(Axis.fixed("ends", 2)),
                inputs,
                (builder, in) -> ends(builder, in, unknown, steps));
        IntFunction<Term> part = i -> Term.of(
                "end" + i,
                Type.INT,
                List.of(),
                List.of(ends),
                (builder, in) -> in.get(0).slice(0, Node.of(i)));
        return new States(part.apply(0), Axis.sized("values of " + unknown.name, part.apply(1)));
    }

    /** The support for any data. An end that depends on the data is no constant. */
    private static Bounds.Interval probe(Declaration unknown, List<EventLaw> steps, List<Term> inputs) {
        var builder = new Builder();
        Map<Term, Tensor> any = new HashMap<>();
        Node size = builder.get(builder.cell("size", Node.of(0)));
        for (Term input : inputs) {
            any.put(
                    input,
                    Shapes.filled(
                            Collections.nCopies(input.rank(), size),
                            builder.get(builder.cell("any", Node.constant(input.type(), 0)))));
        }
        return support(builder, any, steps, Collections.nCopies(unknown.axes().size(), size));
    }

    private static Bounds.Interval support(Builder builder, Map<Term, Tensor> in, List<EventLaw> steps, List<Node> at) {
        return steps.stream()
                .map(step -> step.marginal(builder, in, at, List.of()).support())
                .reduce((one, other) -> new Bounds.Interval(
                        one.lower().min(other.lower()), one.upper().max(other.upper())))
                .orElseThrow();
    }

    /** The least value, and how many there are. */
    private static Tensor ends(Builder builder, Map<Term, Tensor> in, Declaration unknown, List<EventLaw> steps) {
        List<Node> sizes = Axis.sizes(builder, unknown.axes(), in);
        Variable low = builder.cell("low", Node.of(Double.POSITIVE_INFINITY));
        Variable high = builder.cell("high", Node.of(Double.NEGATIVE_INFINITY));
        Tensor.forEachIndex(builder, sizes, at -> {
            Bounds.Interval own = support(builder, in, steps, at);
            builder.set(low, builder.get(low).min(own.lower()));
            builder.set(high, builder.get(high).max(own.upper()));
        });
        Node isEmpty = Tensor.product(sizes).eq(0);
        Node least = Node.select(
                isEmpty, Node.of(0.0), builder.get(low).negate().floor().negate());
        Node greatest = Node.select(isEmpty, Node.of(0.0), builder.get(high).floor());
        String before = builder.at(unknown.where);
        builder.require(
                greatest.ge(least).and(greatest.minus(least).lt(MOST)),
                "{} would run from {} to {}, but may have from 1 to {} values to sum over",
                unknown.name,
                least,
                greatest,
                MOST);
        builder.at(before);
        return Shapes.list(
                builder,
                Type.INT,
                List.of(least.toInt(), greatest.minus(least).plus(1).toInt()));
    }
}
