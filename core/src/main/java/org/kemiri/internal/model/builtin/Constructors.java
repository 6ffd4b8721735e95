package org.kemiri.internal.model.builtin;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Sequences;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;

/** The functions that make a container from its sizes. */
final class Constructors implements Section {
    @Override
    public String table() {
        return """
            rep_array: T, int => T[]; T, int, int => T[][]; T, int, int, int => T[][][]
            rep_vector: real, int => vector
            rep_row_vector: real, int => row_vector
            rep_matrix: real, int, int => matrix; V, int => matrix
            zeros_array ones_array: int => real[]
            zeros_int_array ones_int_array: int => int[]
            zeros_vector ones_vector uniform_simplex: int => vector
            zeros_row_vector ones_row_vector: int => row_vector
            one_hot_array: int, int => real[]
            one_hot_int_array: int, int => int[]
            one_hot_vector: int, int => vector
            one_hot_row_vector: int, int => row_vector
            linspaced_array: int, data real, data real => real[]
            linspaced_int_array: int, int, int => int[]
            linspaced_vector: int, data real, data real => vector
            linspaced_row_vector: int, data real, data real => row_vector
            identity_matrix: int => matrix
            """;
    }

    @Override
    public Tensor value(Call call) {
        Builder builder = call.builder();
        String name = call.name();
        return switch (name.substring(0, name.indexOf('_'))) {
            case "rep" -> repeat(call);
            case "zeros" -> Shapes.filled(List.of(size(call, 0)), Node.constant(call.elementType(), 0));
            case "ones" -> Shapes.filled(List.of(size(call, 0)), Node.constant(call.elementType(), 1));
            case "uniform" -> {
                Node size = Sizes.atLeast(builder, name, "the size", call.scalar(0), 1);
                yield Shapes.filled(List.of(size), size.reciprocal());
            }
            case "one" -> Sequences.oneHot(builder, name, call.elementType(), size(call, 0), call.scalar(1));
            case "linspaced" ->
                call.type(1) == Type.INT
                        ? Sequences.evenlySpacedIntegers(builder, name, size(call, 0), call.scalar(1), call.scalar(2))
                        : Sequences.evenlySpaced(builder, name, size(call, 0), call.scalar(1), call.scalar(2));
            case "identity" ->
                Shapes.identity(Sizes.checkNew(builder, name, List.of(call.scalar(0), call.scalar(0)))
                        .get(0));
            default -> throw call.unknown();
        };
    }

    private static Tensor repeat(Call call) {
        Tensor result = call.get(0);
        if (result.rank() == 0) {
            List<Node> sizes = new ArrayList<>();
            for (int i = 1; i < call.count(); i++) {
                sizes.add(call.scalar(i));
            }
            return Shapes.filled(Sizes.checkNew(call.builder(), call.name(), sizes), call.scalar(0));
        }
        int axis = call.name().equals("rep_matrix") && call.type(0) == Type.VECTOR ? 1 : 0;
        for (int i = call.count() - 1; i > 0; i--) {
            result = Shapes.repeat(call.builder(), result, axis, call.scalar(i));
        }
        Sizes.checkNew(call.builder(), call.name(), result.sizes());
        return result;
    }

    private static Node size(Call call, int position) {
        return Sizes.checkNew(call.builder(), call.name(), List.of(call.scalar(position)))
                .get(0);
    }
}
