package org.kemiri.internal.model.lower;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;

/** Compares the sizes of containers. */
final class SizeMatch {
    private SizeMatch() {}

    /** Whether two nodes are the same expression. */
    static boolean same(Builder builder, Node first, Node second) {
        return first == second || builder.place(first) == builder.place(second);
    }

    /** Containers with no elements fit one another whatever their sizes. */
    static void insistEqual(Builder builder, String name, List<Node> sizes, String other, List<Node> otherSizes) {
        Node equal = Node.of(1);
        for (int axis = 0; axis < sizes.size(); axis++) {
            if (!same(builder, sizes.get(axis), otherSizes.get(axis))) {
                equal = equal.and(sizes.get(axis).eq(otherSizes.get(axis)));
            }
        }
        if (sizes.size() > 1) {
            equal = equal.or(
                    Tensor.product(sizes).eq(0).and(Tensor.product(otherSizes).eq(0)));
        }
        builder.check(Check.FATAL, equal, () -> {
            builder.text("{} has size ", name);
            Sizes.describe(builder, sizes);
            builder.text(", but {} has size ", other);
            Sizes.describe(builder, otherSizes);
        });
    }
}
