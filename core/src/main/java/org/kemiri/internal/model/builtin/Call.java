package org.kemiri.internal.model.builtin;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Complex;
import org.kemiri.internal.tensor.ComplexTensor;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;

/** A call of a built-in that is being emitted. A complex argument is two tensors, which {@link #parts} finds. */
record Call(Builtin callee, Builder builder, List<Tensor> arguments, List<Boolean> data, boolean dropConstants) {
    String name() {
        return callee.name();
    }

    int count() {
        return arguments.size();
    }

    Type type(int position) {
        return callee.parameters().get(position);
    }

    Tensor get(int position) {
        return arguments.get(position);
    }

    Node scalar(int position) {
        return get(position).at(builder);
    }

    /** The one tensor of a real argument, or the two of a complex one. */
    List<Tensor> parts(int position) {
        int first = position;
        for (int earlier = 0; earlier < position; earlier++) {
            first += type(earlier).isComplex() ? 1 : 0;
        }
        return arguments.subList(first, first + (type(position).isComplex() ? 2 : 1));
    }

    ComplexTensor complex(int position) {
        List<Tensor> parts = parts(position);
        return parts.size() > 1
                ? ComplexTensor.of(parts)
                : new ComplexTensor(parts.get(0), Shapes.filled(parts.get(0).sizes(), Node.of(0.0)));
    }

    /** Like {@link #each}, for two complex arguments. */
    ComplexTensor eachComplex(BinaryOperator<Complex> function) {
        return ComplexTensor.computed(
                builder,
                Sizes.common(builder, name(), arguments),
                at -> function.apply(complex(0).at(builder, at), complex(1).at(builder, at)));
    }

    /** The argument as a matrix: a vector is one column, and a row vector one row. */
    Tensor matrix(int position) {
        Type type = type(position);
        return type.isVector() ? Shapes.withAxis(get(position), type == Type.VECTOR ? 1 : 0) : get(position);
    }

    /** The arguments after a distribution's variate. */
    List<Tensor> rest() {
        return arguments.subList(1, count());
    }

    /** Which arguments are data, or null if no constant is to be dropped. */
    @Nullable
    List<Boolean> droppable() {
        return dropConstants ? data : null;
    }

    /** The name up to its last underscore. */
    String stem() {
        return name().substring(0, name().lastIndexOf('_'));
    }

    String suffix() {
        return name().substring(name().lastIndexOf('_') + 1);
    }

    /** The primitive that has this function's name. */
    Special special() {
        return Special.valueOf(name().toUpperCase(Locale.ROOT));
    }

    /** The type of the numbers in the result. */
    org.kemiri.internal.ir.Type elementType() {
        return callee.result().isIntegral() ? org.kemiri.internal.ir.Type.INT : org.kemiri.internal.ir.Type.REAL;
    }

    /** Applies a function to the arguments' elements at each position, repeating scalars. */
    Tensor each(Tensor.Element function) {
        return Tensor.of(elementType(), Sizes.common(builder, name(), arguments), (emitter, at) -> {
            List<Node> elements = new ArrayList<>();
            for (Tensor argument : arguments) {
                elements.add(argument.at(emitter, at));
            }
            return function.at(emitter, elements);
        });
    }

    IllegalStateException unknown() {
        return new IllegalStateException(callee + " has a signature but no definition");
    }
}
