package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.kemiri.ModelException;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Structure;

/** The operations on terms. Each checks that the dims of its operands agree. */
final class Formulas {
    private Formulas() {}

    static Term map(String operation, Term x, UnaryOperator<Node> function) {
        return Term.of(
                operation,
                Type.REAL,
                x.axes(),
                List.of(x),
                (builder, in) -> in.get(0).map(Type.REAL, element -> function.apply(element.toReal())));
    }

    /** Combines elements at equal positions. The operand with fewer dims is repeated along the others. */
    static Term zip(String operation, Term x, Term y, BinaryOperator<Node> function) {
        int wider = x.rank() >= y.rank() ? 0 : 1;
        List<Axis> axes = (wider == 0 ? x : y).axes();
        if (!At.fits((wider == 0 ? y : x).axes(), axes)) {
            throw mismatch(operation, x, y);
        }
        return Term.of(operation, Type.REAL, axes, List.of(x, y), (builder, in) -> {
            Tensor left = x.rank() < axes.size() ? in.get(0).stored(builder) : in.get(0);
            Tensor right = y.rank() < axes.size() ? in.get(1).stored(builder) : in.get(1);
            return Tensor.of(Type.REAL, in.get(wider).sizes(), (inner, indices) -> {
                At<Node> at = new At<>(axes, indices);
                return function.apply(
                        left.at(inner, at.indicesFor(x.axes())).toReal(),
                        right.at(inner, at.indicesFor(y.axes())).toReal());
            });
        });
    }

    /** The elements or rows of {@code source} at the positions in {@code index}, which points into {@code range}. */
    static Term gather(Term source, Term index, Axis range) {
        if (source.rank() == 0 || source.axes().get(0) != range) {
            throw Mistake.of(index + " points into " + range + ", but " + source + " lies along " + source.axes());
        }
        return Term.of(
                "at",
                source.type(),
                replaceFirst(source.axes(), index.axes().get(0)),
                List.of(source, index),
                (b, in) -> {
                    Tensor stored = in.get(0).stored(b);
                    Tensor positions = in.get(1);
                    return Tensor.of(
                            source.type(),
                            replaceFirst(stored.sizes(), positions.size(0)),
                            (inner, at) -> stored.at(inner, replaceFirst(at, positions.at(inner, at.get(0)))));
                });
    }

    /** Drops an axis by fixing its position. */
    static Term slice(Term source, int axis, int position) {
        List<Axis> rest = new ArrayList<>(source.axes());
        Axis dropped = rest.remove(axis);
        String where = Mistake.caller();
        return Term.of("slice" + axis + "_" + position, Type.REAL, rest, List.of(source), (builder, in) -> {
                    Node size = in.get(0).size(axis);
                    String before = builder.at(where);
                    builder.insist(
                            size.gt(position).and(Node.of(position).ge(0)),
                            "{} has no position {}, counting from 0, as {} = {}",
                            source,
                            position,
                            dropped,
                            size);
                    builder.at(before);
                    return Shapes.real(in.get(0).slice(axis, Node.of(position)));
                })
                .spanning(List.of(dropped));
    }

    /** One number from all the elements. */
    static Term summary(String operation, Term x, BiFunction<Builder, Tensor, Node> function) {
        return whole(operation, x, List.of(), (builder, value) -> Tensor.scalar(function.apply(builder, value)));
    }

    /** A result along {@code axes}, each of whose elements may depend on all of {@code x}. */
    static Term whole(String operation, Term x, List<Axis> axes, BiFunction<Builder, Tensor, Tensor> function) {
        return Term.of(operation, Type.REAL, axes, List.of(x), (b, in) -> function.apply(b, Shapes.real(in.get(0))))
                .spanning(x.axes());
    }

    static Term list(Axis axis, List<Term> elements) {
        List<Term> inputs = new ArrayList<>(elements);
        inputs.add(axis.size());
        return Term.of("vector", Type.REAL, List.of(axis), inputs, (builder, in) -> {
                    List<Node> nodes = new ArrayList<>();
                    for (Tensor input : in) {
                        nodes.add(input.at(builder));
                    }
                    Node size = nodes.remove(elements.size());
                    builder.insist(
                            size.eq(nodes.size()), "a vector lists {} elements, but {} = {}", nodes.size(), axis, size);
                    return Shapes.list(builder, Type.REAL, nodes);
                })
                .spanning(List.of(axis));
    }

    /** The logs of probabilities that sum to 1 along the last axis, which is checked. */
    static Term logOfSimplex(Term probabilities) {
        return Term.of("log_simplex", Type.REAL, probabilities.axes(), List.of(probabilities), (builder, in) -> {
            Tensor stored = in.get(0).stored(builder);
            Structure.SIMPLEX.check(builder, probabilities.toString(), stored);
            return stored.map(Type.REAL, Node::log);
        });
    }

    /** Along the last axis. */
    static Term logSoftmax(Term logits) {
        return Term.of("log_softmax", Type.REAL, logits.axes(), List.of(logits), (builder, in) -> {
            Tensor value = in.get(0);
            if (value.rank() == 1) {
                return Reductions.logSoftmax(builder, value);
            }
            Tensor logs = Tensor.allocate(builder, "logs", Type.REAL, value.sizes(), 0);
            builder.loop(
                    value.size(0),
                    row -> logs.slice(0, row).assign(builder, Reductions.logSoftmax(builder, value.slice(0, row))));
            return logs;
        });
    }

    static ModelException mismatch(String operation, Term x, Term y) {
        return Mistake.of(operation + " cannot combine " + x + ", along " + x.axes() + ", with " + y + ", along "
                + y.axes() + ". To look a group's value up for each row, use at(index)");
    }

    private static <T> List<T> replaceFirst(List<T> list, T first) {
        List<T> replaced = new ArrayList<>(list);
        replaced.set(0, first);
        return replaced;
    }
}
