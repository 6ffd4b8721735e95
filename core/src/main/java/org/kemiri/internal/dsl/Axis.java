package org.kemiri.internal.dsl;

import java.util.List;
import java.util.Map;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.model.derive.ForwardRun;
import org.kemiri.internal.spi.Language.Size;
import org.kemiri.internal.tensor.Tensor;

/** A dimension of a model. Two terms have matching sizes only if they share the very same axis. */
final class Axis implements Size {
    private final String name;
    private final Term size;

    private Axis(String name, Term size) {
        this.name = name;
        this.size = size;
    }

    /** An axis whose size is data. */
    static Axis of(String name) {
        return new Axis(name, Term.variable(name, Type.INT, List.of()));
    }

    static Axis fixed(String name, int size) {
        return new Axis(name, Term.constant(Type.INT, size));
    }

    /** An axis that the model does not declare, whose size is computed from the data. */
    static Axis sized(String name, Term size) {
        return new Axis(name, size);
    }

    /** The positions that this axis had in the fit, beside those that it has in a prediction. */
    Axis fitted() {
        return isFixed() ? new Axis(name, size) : of(ForwardRun.fittedName(name));
    }

    @Override
    public String name() {
        return name;
    }

    Term size() {
        return size;
    }

    boolean isFixed() {
        return size.name() == null;
    }

    int fixedSize() {
        return Integer.parseInt(spelling());
    }

    /** The size as an {@link org.kemiri.Input} spells it. */
    String spelling() {
        return size.toString();
    }

    @Override
    public String toString() {
        return name;
    }

    static List<Term> sizes(List<Axis> axes) {
        return axes.stream().map(Axis::size).toList();
    }

    /** @param inputs those of a term that reads the sizes */
    static List<Node> sizes(Builder builder, List<Axis> axes, Map<Term, Tensor> inputs) {
        return axes.stream().map(axis -> axis.size(builder, inputs)).toList();
    }

    Node size(Builder builder, Map<Term, Tensor> inputs) {
        return size.in(inputs).at(builder);
    }
}
