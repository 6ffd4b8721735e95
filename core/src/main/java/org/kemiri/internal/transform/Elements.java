package org.kemiri.internal.transform;

import java.util.List;
import java.util.function.Function;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Tensor;

/** Element-by-element work on tensors of any rank. */
public final class Elements {
    private Elements() {}

    /** Writes a name such as {@code theta[2,1]} into a message. */
    public static void name(Builder builder, String name, List<Node> indices) {
        builder.text("{}", name);
        for (int axis = 0; axis < indices.size(); axis++) {
            builder.text(axis == 0 ? "[{}" : ",{}", indices.get(axis).plus(1));
        }
        if (!indices.isEmpty()) {
            builder.text("]");
        }
    }

    /** Rejects the point unless the condition holds, with a message that starts with the element's name. */
    static void require(
            Builder builder, Node condition, String name, List<Node> indices, String template, Object... arguments) {
        builder.check(Check.REJECT, condition, () -> {
            name(builder, name, indices);
            builder.text(template, arguments);
        });
    }

    /** Runs {@code element} exactly once at each position, and keeps the results. */
    static Tensor compute(Builder builder, List<Node> sizes, Function<List<Node>, Node> element) {
        return Tensor.of(Type.REAL, sizes, (same, indices) -> element.apply(indices))
                .copy(builder);
    }
}
