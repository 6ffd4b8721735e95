package org.kemiri.internal.model.lower;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** Where one part of a variable lives: in a cell if it is a scalar that gets assigned, or else in the tensor. */
record Holder(Tensor tensor, @Nullable Variable cell) {
    static Holder of(Tensor tensor) {
        return new Holder(tensor, null);
    }

    static Holder of(Variable cell) {
        return new Holder(Tensor.of(cell.type(), List.of(), (builder, indices) -> builder.get(cell)), cell);
    }

    Tensor read(Builder builder) {
        return cell == null ? tensor : tensor.copy(builder);
    }
}
