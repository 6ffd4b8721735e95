package org.kemiri.internal.tensor;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;

/** Checks of sizes and positions. A failure ends the run, and its message starts with the function's name. */
public final class Sizes {
    private Sizes() {}

    public static void equal(Builder builder, String function, String what, Node size, String other, Node otherSize) {
        builder.insist(size.eq(otherSize), "{}: {} ({}) must match {} ({})", function, what, size, other, otherSize);
    }

    /** Both have the same sizes, or one is a scalar. */
    public static void same(Builder builder, String function, Tensor left, Tensor right) {
        if (left.rank() == 0 || right.rank() == 0) {
            return;
        }
        Node same = Node.of(1);
        for (int axis = 0; axis < left.rank(); axis++) {
            same = same.and(left.size(axis).eq(right.size(axis)));
        }
        builder.check(Check.FATAL, same, () -> {
            builder.text("{}: the sizes must match, but are ", function);
            describe(builder, left.sizes());
            builder.text(" and ");
            describe(builder, right.sizes());
        });
    }

    /** Adds sizes to a check's message, as in {@code 2 x 3}. */
    public static void describe(Builder builder, List<Node> sizes) {
        for (int axis = 0; axis < sizes.size(); axis++) {
            builder.text(axis == 0 ? "{}" : " x {}", sizes.get(axis));
        }
    }

    /** The sizes that all the containers among {@code arguments} share: none if all are scalars. */
    public static List<Node> common(Builder builder, String function, List<Tensor> arguments) {
        Tensor first = arguments.get(0);
        for (Tensor argument : arguments.subList(1, arguments.size())) {
            same(builder, function, first, argument);
            first = first.rank() == 0 ? argument : first;
        }
        return first.sizes();
    }

    /** The order of a matrix that must be square. */
    public static Node square(Builder builder, String function, Tensor matrix) {
        Node rows = matrix.size(0);
        Node columns = matrix.size(1);
        builder.insist(rows.eq(columns), "{}: the matrix must be square, but is {} x {}", function, rows, columns);
        return rows;
    }

    public static Node atLeast(Builder builder, String function, String what, Node size, int least) {
        builder.insist(size.ge(least), "{}: {} must be at least {}, but is {}", function, what, least, size);
        return size;
    }

    /** Returns the sizes of a container that is about to be made, none of them negative or too large. */
    public static List<Node> checkNew(Builder builder, String function, List<Node> sizes) {
        Node length = Node.of(1.0);
        for (Node size : sizes) {
            length = length.times(atLeast(builder, function, "a size", size, 0));
        }
        int limit = ContextRoutine.LENGTH_LIMIT;
        builder.insist(length.le(limit), "{}: {} elements are past the limit of {}", function, length, limit);
        return sizes;
    }

    /** Like {@link Tensor#slice}, but checked, and counting from 1. */
    public static Tensor slice(Builder builder, String function, Tensor tensor, int axis, Node index) {
        Node size = tensor.size(axis);
        builder.insist(index.ge(1).and(index.le(size)), "{}: index {} is outside 1:{}", function, index, size);
        return tensor.slice(axis, index.minus(1));
    }

    /** Like {@link Tensor#range}, but checked, and counting from 1. */
    public static Tensor range(Builder builder, String function, Tensor tensor, int axis, Node first, Node count) {
        Node size = tensor.size(axis);
        atLeast(builder, function, "the number of elements", count, 0);
        builder.insist(
                first.ge(1).and(count.eq(0).or(first.minus(1).le(size.minus(count)))),
                "{}: the range {}:{} is outside 1:{}",
                function,
                first,
                first.plus(count).minus(1),
                size);
        return tensor.range(axis, first.minus(1), count);
    }
}
