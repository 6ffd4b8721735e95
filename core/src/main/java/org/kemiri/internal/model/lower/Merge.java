package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Tensor;

/** A value that one of several branches supplies. */
final class Merge {
    private final Builder builder;
    private final List<Slot> slots = new ArrayList<>();

    Merge(Builder builder, Type type) {
        this.builder = builder;
        for (Type part : Types.parts(type)) {
            slots.add(new Slot(part));
        }
    }

    void set(Value value) {
        for (int i = 0; i < slots.size(); i++) {
            slots.get(i).set(value.parts().get(i));
        }
    }

    /** Call it once every branch has been emitted. */
    Value get() {
        List<Tensor> parts = new ArrayList<>();
        for (Slot slot : slots) {
            parts.add(slot.get());
        }
        return new Value(parts);
    }

    private final class Slot {
        private final Variable contents;
        private final List<Variable> sizes = new ArrayList<>();
        private final List<List<Node>> offeredSizes = new ArrayList<>();

        Slot(Type type) {
            contents = type.isScalar()
                    ? builder.cell("result", Node.constant(Types.element(type), 0))
                    : builder.buffer("result", Types.element(type), Node.of(0), 0);
            for (int axis = 0; axis < type.rank(); axis++) {
                sizes.add(builder.cell("size", Node.of(0)));
            }
        }

        void set(Tensor tensor) {
            if (sizes.isEmpty()) {
                builder.set(contents, tensor.at(builder));
                return;
            }
            offeredSizes.add(tensor.sizes());
            for (int axis = 0; axis < sizes.size(); axis++) {
                builder.set(sizes.get(axis), tensor.size(axis));
            }
            builder.allocate(contents, tensor.length(), 0);
            Tensor.packed(contents, tensor.sizes()).assign(builder, tensor);
        }

        Tensor get() {
            List<Node> merged = new ArrayList<>();
            for (int axis = 0; axis < sizes.size(); axis++) {
                merged.add(size(axis));
            }
            return sizes.isEmpty() ? Tensor.scalar(builder.get(contents)) : Tensor.packed(contents, merged);
        }

        /** A size on which all branches agree stays the node that it was, so that loops over it still fuse. */
        private Node size(int axis) {
            Node agreed = null;
            for (List<Node> offered : offeredSizes) {
                Node size = offered.get(axis);
                if (!size.isPortable() || (agreed != null && !SizeMatch.same(builder, agreed, size))) {
                    return builder.get(sizes.get(axis));
                }
                agreed = size;
            }
            return agreed == null ? Node.of(0) : agreed;
        }
    }
}
