package org.kemiri.internal.model.lower;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.tensor.Tensor;

/** A container that is not stored. It remembers the element last asked for, so that two uses do not emit it twice. */
public final class Recipe implements Tensor.Element {
    private final Tensor source;
    private @Nullable Block block;
    private List<Node> indices = List.of();
    private Node element = Node.of(0);

    private Recipe(Tensor source) {
        this.source = source;
    }

    public static Tensor of(Tensor value) {
        return value.storage() != null ? value : Tensor.of(value.type(), value.sizes(), new Recipe(value));
    }

    @Override
    public Node at(Builder builder, List<Node> wanted) {
        if (block != builder.current() || !indices.equals(wanted)) {
            element = source.at(builder, wanted);
            block = builder.current();
            indices = List.copyOf(wanted);
        }
        return element;
    }
}
