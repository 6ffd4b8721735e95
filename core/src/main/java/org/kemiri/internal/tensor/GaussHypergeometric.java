package org.kemiri.internal.tensor;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** 2F1 for any z up to 1. Near 1, where its series is slow, it follows its differential equation by Taylor steps. */
public final class GaussHypergeometric {
    /** The distance from 1 at which the steps start. */
    private static final double HANDOVER = 0x1p-7;

    private GaussHypergeometric() {}

    /** Below zero, Pfaff's transformation brings z into (0, 1). */
    public static Node of(Builder builder, String function, Node a, Node b, Node c, Node z) {
        Node negative = z.lt(0);
        Node second = Node.select(negative, c.minus(b), b);
        Node gap = Node.select(negative, z.oneMinus().reciprocal(), z.oneMinus());
        Node steps = gap.gt(0)
                .and(gap.lt(HANDOVER))
                .and(c.minus(a).minus(second).lt(HypergeometricSeries.FAST_EXCESS))
                .and(endsSeries(a).or(endsSeries(second)).not());
        HypergeometricSeries series = new HypergeometricSeries(
                builder,
                function,
                Shapes.list(builder, Type.REAL, List.of(a, second)),
                Shapes.list(builder, Type.REAL, List.of(c)));
        Node start = Node.select(steps, Node.of(1 - HANDOVER), Node.select(negative, z.div(z.minus(1)), z));
        Variable value = builder.cell("value", series.sumAt(start));
        builder.ifThen(steps, () -> {
            Node magnitude = approachOne(builder, a, second, c, gap, value, series.moment());
            Node result = builder.get(value);
            builder.require(
                    result.isFinite().and(magnitude.le(result.abs().times(HypergeometricSeries.CANCELLATION_LIMIT))),
                    "{}: the series overflows or cancels too much at z = {}",
                    function,
                    z);
        });
        return Node.select(negative, z.oneMinus().pow(a.negate()), Node.of(1.0)).times(builder.get(value));
    }

    private static Node endsSeries(Node parameter) {
        return parameter.le(0).and(parameter.eq(parameter.toReal().floor()));
    }

    /**
     * Moves the value from the handover to {@code gap}, halving u = 1 - z at each step, and returns the sum of the sizes of
     * all terms. The equation is u (1 - u) F'' + (a + b + 1 - c - (a + b + 1) u) F' = a b F.
     */
    private static Node approachOne(Builder builder, Node a, Node b, Node c, Node gap, Variable value, Node moment) {
        Variable distance = builder.cell("distance", Node.of(HANDOVER));
        Variable slope = builder.cell("slope", moment.times(-HANDOVER / (1 - HANDOVER))); // u F'
        Variable magnitude = builder.cell("magnitude", Node.of(0.0));
        builder.whileLoop(() -> builder.get(distance).gt(gap), () -> {
            Node u = builder.get(distance);
            Node next = gap.max(u.times(0.5));
            Node share = next.minus(u).div(u);
            Node drag = a.plus(b).plus(1).times(u.oneMinus()).minus(c);
            Variable earlier = builder.cell("earlier", builder.get(value));
            Variable term = builder.cell("term", builder.get(slope).times(share));
            Variable weighted = builder.cell("weighted", builder.get(term));
            Variable count = builder.cell("count", Node.of(0));
            Variable again = builder.cell("again", Node.of(1));
            builder.add(magnitude, builder.get(value).abs());
            builder.add(value, builder.get(term));
            builder.whileLoop(again, () -> {
                Node n = builder.get(count).toReal();
                Node last = builder.get(term);
                Node pull = n.plus(a).times(n.plus(b)).times(u).times(share).times(builder.get(earlier));
                Node push = u.times(2)
                        .oneMinus()
                        .times(n)
                        .plus(drag)
                        .times(n.plus(1))
                        .times(last);
                Node added = pull.minus(push)
                        .times(share)
                        .div(u.oneMinus().times(n.plus(1)).times(n.plus(2)));
                builder.set(earlier, last);
                builder.set(term, added);
                builder.add(value, added);
                builder.add(weighted, added.times(n.plus(2)));
                builder.add(magnitude, added.abs());
                builder.set(count, builder.get(count).plus(1));
                builder.set(
                        again,
                        added.abs().plus(last.abs()).gt(builder.get(magnitude).times(1e-20)));
            });
            builder.set(slope, builder.get(weighted).div(share).times(next.div(u)));
            builder.set(distance, next);
        });
        return builder.get(magnitude);
    }
}
