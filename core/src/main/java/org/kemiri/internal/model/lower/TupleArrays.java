package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.builtin.Builtin;
import org.kemiri.internal.model.builtin.Library;
import org.kemiri.internal.model.tree.Signature;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Tensor;

/**
 * A built-in that measures or rearranges arrays, as applied to an array of tuples.
 *
 * @param overloads the library's overload for each part of the tuples, or for the array's bare shape if it measures
 */
record TupleArrays(String name, List<Type> parameters, Type result, List<Builtin> overloads) implements Signature {
    private static final Set<String> MEASURES = Set.of("size", "num_elements", "dims");
    private static final Set<String> REARRANGEMENTS =
            Set.of("rep_array", "append_array", "head", "tail", "segment", "reverse");

    static @Nullable TupleArrays match(String name, List<Type> arguments) {
        if (arguments.isEmpty() || !(arguments.get(0).leaf() instanceof Type.Tuple)) {
            return null;
        }
        Type first = arguments.get(0);
        List<Type> shapes = new ArrayList<>(arguments);
        shapes.replaceAll(type -> type.leaf().equals(first.leaf()) ? Type.INT.array(type.arrayRank()) : type);
        Builtin onShapes = exactly(name, shapes);
        if (onShapes == null || (first.arrayRank() == 0 && !name.equals("rep_array"))) {
            return null;
        } else if (MEASURES.contains(name)) {
            return new TupleArrays(name, arguments, onShapes.result(), List.of(onShapes));
        }
        List<Builtin> overloads = new ArrayList<>();
        for (int part = 0; part < Types.parts(first).size(); part++) {
            List<Type> types = new ArrayList<>();
            for (Type argument : arguments) {
                types.add(pick(Types.parts(argument), part));
            }
            Builtin overload = exactly(name, types);
            if (overload == null || !REARRANGEMENTS.contains(name)) {
                return null;
            }
            overloads.add(overload);
        }
        return new TupleArrays(
                name, arguments, first.leaf().array(onShapes.result().arrayRank()), overloads);
    }

    Value emit(Builder builder, List<Value> arguments) {
        List<Boolean> data = Collections.nCopies(arguments.size(), false);
        if (MEASURES.contains(name)) {
            List<Node> sizes = arguments
                    .get(0)
                    .tensor()
                    .sizes()
                    .subList(0, parameters.get(0).arrayRank());
            Tensor shape = Tensor.of(org.kemiri.internal.ir.Type.INT, sizes, (inner, indices) -> Node.of(0));
            return new Value(overloads.get(0).emit(builder, List.of(shape), data, false));
        }
        List<Tensor> results = new ArrayList<>();
        for (Builtin overload : overloads) {
            List<Tensor> tensors = new ArrayList<>();
            for (Value argument : arguments) {
                tensors.add(pick(argument.parts(), results.size()));
            }
            results.addAll(overload.emit(builder, tensors, data, false));
        }
        return new Value(results);
    }

    /** An argument with no tuples, such as a count, goes with every part. */
    private static <T> T pick(List<T> parts, int part) {
        return parts.get(parts.size() > 1 ? part : 0);
    }

    private static @Nullable Builtin exactly(String name, List<Type> types) {
        for (Builtin candidate : Library.INSTANCE.candidates(name, types)) {
            if (candidate.parameters().equals(types)) {
                return candidate;
            }
        }
        return null;
    }
}
