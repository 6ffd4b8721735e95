package org.kemiri.internal.tensor;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;

/** Vectors made from a few numbers. */
public final class Sequences {
    private Sequences() {}

    /** Evenly spaced reals that include both ends. A single one is the upper end. */
    public static Tensor evenlySpaced(Builder builder, String function, Node size, Node low, Node high) {
        checkEnds(builder, function, low, high);
        Node last = size.minus(1);
        Node step = high.minus(low).div(last.max(1));
        return Shapes.vector(size, (b, i) -> Node.select(i.eq(last), high, low.plus(i.times(step))));
    }

    /** Integers from {@code low} at the widest even spacing that stays in range, or each repeated equally often. */
    public static Tensor evenlySpacedIntegers(Builder builder, String function, Node size, Node low, Node high) {
        checkEnds(builder, function, low, high);
        Node width = high.minus(low);
        Node step = width.quotient(size.minus(1).max(1));
        Node repeats = size.plus(width).quotient(width.plus(1).max(1)).max(1);
        return Tensor.of(Type.INT, List.of(size), (b, at) -> {
            Node i = at.get(0);
            Node offset = Node.select(width.lt(size.minus(1)), i.quotient(repeats), i.times(step));
            return Node.select(size.eq(1), high, low.plus(offset));
        });
    }

    private static void checkEnds(Builder builder, String function, Node low, Node high) {
        builder.require(
                low.isFinite().and(high.isFinite()).and(low.le(high)),
                "{}: the ends must be finite and in order, but are {} and {}",
                function,
                low,
                high);
    }

    /** Zeros, with a one at {@code position}, which counts from 1. */
    public static Tensor oneHot(Builder builder, String function, Type type, Node size, Node position) {
        builder.require(
                position.ge(1).and(position.le(size)), "{}: position {} is outside 1:{}", function, position, size);
        return Tensor.of(type, List.of(size), (b, at) -> at.get(0).eq(position.minus(1)));
    }
}
