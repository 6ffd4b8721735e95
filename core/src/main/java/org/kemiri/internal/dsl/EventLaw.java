package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.kemiri.internal.dsl.LawTerm.Argument;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.law.JointFamily;
import org.kemiri.internal.law.Law;
import org.kemiri.internal.law.Marginal;
import org.kemiri.internal.law.Operand;
import org.kemiri.internal.law.ScalarLaw;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Elements;

/** A variable's law at any one of its events, for a term whose rule needs it. In a series, it is that of one kind of step. */
final class EventLaw {
    private final Declaration variable;
    private final Law law;
    private final List<Argument> operands;
    private final Lambda arguments;

    EventLaw(Declaration variable, LawTerm step) {
        this(variable, step, step.operands.stream().map(Argument::term).toList());
    }

    /** @param values a term for each of the law's operands */
    EventLaw(Declaration variable, LawTerm step, List<Term> values) {
        this.variable = variable;
        law = Objects.requireNonNull(step.law);
        operands = step.operands;
        arguments = new Lambda(variable.law().symbols, events(variable)::contains, values)
                .requireLocal("the distribution of " + variable.name);
    }

    /** The axes along which a variable's events lie. */
    static List<Axis> events(Declaration variable) {
        return variable.axes()
                .subList(0, variable.axes().size() - variable.law().rank());
    }

    /**
     * The log density of each event.
     *
     * @param value the variable, with NaN at any event that is missing, which counts for nothing
     */
    static Term logDensities(Declaration variable, Term value) {
        LawTerm distribution = variable.law();
        List<EventLaw> steps = (distribution.isSeries() ? distribution.parts : List.of(distribution))
                .stream().map(step -> new EventLaw(variable, step)).toList();
        List<Term> inputs = new ArrayList<>(List.of(value));
        steps.forEach(step -> inputs.addAll(step.inputs()));
        Term previous = distribution.panel == null ? null : distribution.panel.previous();
        if (previous != null) {
            inputs.add(previous);
        }
        List<Axis> events = events(variable);
        return Term.reading("log_densities", Type.REAL, events, inputs, (builder, in) -> {
            steps.forEach(step -> step.prepare(builder, in));
            return Tensor.of(Type.REAL, Axis.sizes(builder, events, in), (b, at) -> {
                Tensor whole = value.in(in);
                Tensor y = events.size() == whole.rank()
                        ? Tensor.scalar(whole.at(b, at))
                        : at.isEmpty() ? whole : whole.slice(0, at.get(0));
                Supplier<Node> first = () -> steps.get(0).logDensity(b, in, at, List.of(), y);
                if (distribution.isSeries()) {
                    Node before = previous == null ? at.get(0) : previous.in(in).at(b, at);
                    return b.choose(
                            Type.REAL,
                            before.eq(0),
                            first,
                            () -> steps.get(1).logDensity(b, in, at, List.of(whole.at(b, before.minus(1))), y));
                }
                return value == variable.term
                        ? first.get()
                        : b.choose(Type.REAL, y.at(b).isNaN(), () -> Node.of(0.0), first);
            });
        });
    }

    List<Term> inputs() {
        List<Term> inputs = new ArrayList<>(arguments.inputs());
        inputs.addAll(Axis.sizes(variable.axes()));
        operands.forEach(operand -> inputs.addAll(Axis.sizes(operand.own())));
        return inputs;
    }

    /** Whether it is the same at every event. */
    boolean isUniform() {
        return arguments.inputs().stream().allMatch(input -> Collections.disjoint(input.axes(), events(variable)));
    }

    void prepare(Builder builder, Map<Term, Tensor> inputs) {
        arguments.prepare(builder, inputs, events(variable));
    }

    private Node logDensity(Builder builder, Map<Term, Tensor> inputs, List<Node> at, List<Node> last, Tensor y) {
        return about(builder, at, () -> {
            List<Operand> values = operands(builder, inputs, at, last);
            if (law instanceof ScalarLaw scalar) {
                return scalar.at(builder, values).logDensity(asVariate(y.at(builder)));
            }
            Variable sum = builder.cell("density", Node.of(0.0));
            law.addLogDensity(builder, sum, new Operand(y, false), values);
            return builder.get(sum);
        });
    }

    /** The log probability of each of some integers, from {@code least} up, as terms count them. */
    Tensor logProbabilities(
            Builder builder, Map<Term, Tensor> inputs, List<Node> at, List<Node> last, Node least, Node count) {
        return about(builder, at, () -> {
            Marginal marginal = marginal(builder, inputs, at, last);
            return Shapes.vector(count, (same, k) -> marginal.logDensity(asVariate(k.plus(least))))
                    .copy(builder);
        });
    }

    /** @param last the element before, for a later step of a series */
    Marginal marginal(Builder builder, Map<Term, Tensor> inputs, List<Node> at, List<Node> last) {
        return ((ScalarLaw) law).at(builder, operands(builder, inputs, at, last));
    }

    private Node asVariate(Node y) {
        return variable.range != null ? y.toInt().plus(1) : law.type() == Type.INT ? y.toInt() : y;
    }

    private <T> T about(Builder builder, List<Node> at, Supplier<T> body) {
        String before = builder.at(variable.where);
        T result = builder.about(() -> Elements.name(builder, variable.name, at), body);
        builder.at(before);
        return result;
    }

    private List<Operand> operands(Builder builder, Map<Term, Tensor> inputs, List<Node> at, List<Node> last) {
        List<Axis> events = events(variable);
        Map<Axis, Node> position = new HashMap<>();
        events.forEach(axis -> position.put(axis, at.get(position.size())));
        List<Tensor> values = arguments.at(
                builder,
                inputs,
                position,
                last.stream()
                        .map(x ->
                                Tensor.scalar(x.as(variable.law().symbols.get(0).type())))
                        .toList());
        List<Operand> result = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Tensor value = values.get(i);
            List<Axis> has = new ArrayList<>(arguments.results.get(i).axes());
            has.removeAll(events);
            boolean isRow = law instanceof JointFamily && operands.get(i).role() != Argument.Role.WHOLE;
            List<Axis> own = isRow
                    ? variable.axes().subList(events.size(), variable.axes().size())
                    : operands.get(i).own();
            Tensor spread = has.equals(own)
                    ? value
                    : Tensor.of(
                            value.type(),
                            Axis.sizes(builder, own, inputs),
                            (b, indices) -> value.at(b, new At<>(own, indices).indicesFor(has)));
            result.add(new Operand(spread, false));
        }
        return result;
    }
}
