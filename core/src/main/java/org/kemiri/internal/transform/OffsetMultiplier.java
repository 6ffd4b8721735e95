package org.kemiri.internal.transform;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** The value is {@code offset + multiplier * free}. Each part is a scalar or of the value's own sizes. */
public record OffsetMultiplier(
        @Nullable Tensor offset, @Nullable Tensor multiplier) implements Transform {
    @Override
    public Tensor constrain(Builder builder, Tensor free, List<Node> sizes, boolean jacobian) {
        return Elements.compute(builder, sizes, at -> {
            Node scale = multiplier(builder, at);
            if (jacobian) {
                builder.add(Variable.TARGET, scale.log());
            }
            return offset(builder, at).plus(scale.times(free.at(builder, at)));
        });
    }

    @Override
    public Tensor unconstrain(Builder builder, Tensor value) {
        return Elements.compute(
                builder,
                value.sizes(),
                at -> value.at(builder, at).minus(offset(builder, at)).div(multiplier(builder, at)));
    }

    @Override
    public void check(Builder builder, String name, Tensor value) {}

    private Node offset(Builder builder, List<Node> at) {
        Node shift = offset == null ? Node.of(0.0) : offset.at(builder, at).toReal();
        builder.require(shift.isFinite(), "an offset must be finite, got {}", shift);
        return shift;
    }

    private Node multiplier(Builder builder, List<Node> at) {
        Node scale =
                multiplier == null ? Node.of(1.0) : multiplier.at(builder, at).toReal();
        builder.require(scale.gt(0).and(scale.isFinite()), "a multiplier must be positive and finite, got {}", scale);
        return scale;
    }
}
