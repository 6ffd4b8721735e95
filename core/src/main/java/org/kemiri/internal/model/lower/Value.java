package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Tensor;

/**
 * A Stan value, as one tensor for each of {@link Types#parts}. Scalars are finished nodes; a container may be a recipe
 * or a view of a variable, and so must be used or copied before the next assignment.
 */
record Value(List<Tensor> parts) {
    static final Value VOID = new Value(List.of());

    static Value of(Tensor tensor) {
        return new Value(List.of(tensor));
    }

    static Value of(Node scalar) {
        return of(Tensor.scalar(scalar));
    }

    /** Deals parts out to values of these types. */
    static List<Value> split(List<Type> types, List<Tensor> parts) {
        List<Value> values = new ArrayList<>();
        int first = 0;
        for (Type type : types) {
            int end = first + Types.parts(type).size();
            values.add(new Value(parts.subList(first, end)));
            first = end;
        }
        return values;
    }

    /** The only part of a value that holds no tuple and is not complex. */
    Tensor tensor() {
        return parts.get(0);
    }

    Value map(UnaryOperator<Tensor> change) {
        List<Tensor> changed = new ArrayList<>(parts);
        changed.replaceAll(change);
        return new Value(changed);
    }
}
