package org.kemiri.internal.tensor;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** Generalised hypergeometric functions, summed in a loop that is differentiated like any other. */
public final class HypergeometricSeries {
    private static final int TERM_LIMIT = 1_000_000;

    /** How far the terms may exceed their sum: this leaves eight digits. */
    private static final double CANCELLATION_LIMIT = 1e8;

    private HypergeometricSeries() {}

    /** 2F1. Below zero, Pfaff's transformation brings z into (0, 1). */
    public static Node gauss(Builder builder, String function, Node a, Node b, Node c, Node z) {
        Node negative = z.lt(0);
        Tensor above = Shapes.list(builder, Type.REAL, List.of(a, Node.select(negative, c.minus(b), b)));
        Tensor below = Shapes.list(builder, Type.REAL, List.of(c));
        Node series = sum(builder, function, above, below, Node.select(negative, z.div(z.minus(1)), z));
        return Node.select(negative, z.oneMinus().pow(a.negate()), Node.of(1.0)).times(series);
    }

    /** pFq. Rejects arguments at which the series does not settle, or loses its digits. */
    public static Node sum(Builder builder, String function, Tensor numerators, Tensor denominators, Node z) {
        Tensor above = numerators.stored(builder);
        Tensor below = denominators.stored(builder);
        Variable term = builder.cell("term", Node.of(1.0));
        Variable sum = builder.cell("sum", Node.of(1.0));
        Variable magnitude = builder.cell("magnitude", Node.of(1.0));
        Variable count = builder.cell("count", Node.of(0));
        Variable again = builder.cell("again", Node.of(1));
        // Terms may grow again until the count has passed every negative denominator.
        Node leastCount = Reductions.min(builder, below).negate();
        builder.whileLoop(again, () -> {
            Node n = builder.get(count);
            Node up = Reductions.product(builder, above.map(Type.REAL, a -> a.plus(n)));
            Node down = Reductions.product(builder, below.map(Type.REAL, b -> b.plus(n)));
            Node ratio = Node.select(
                    up.eq(0).and(down.eq(0)),
                    Node.of(0.0),
                    up.div(down).times(z).div(n.plus(1)));
            Node next = builder.get(term).times(ratio);
            builder.require(
                    next.isFinite().and(n.lt(TERM_LIMIT)), "{}: the series does not converge at z = {}", function, z);
            builder.set(term, next);
            builder.add(sum, next);
            builder.add(magnitude, next.abs());
            builder.set(count, n.plus(1));
            Node tailIsNegligible = next.abs()
                    .le(builder.get(magnitude).times(1e-17).times(ratio.abs().oneMinus()));
            builder.set(
                    again, next.ne(0).and(tailIsNegligible.and(n.gt(leastCount)).not()));
        });
        Node total = builder.get(sum);
        builder.require(
                builder.get(magnitude).le(total.abs().times(CANCELLATION_LIMIT)).or(total.eq(0)),
                "{}: the series cancels too much at z = {}",
                function,
                z);
        return total;
    }
}
