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
    static final double CANCELLATION_LIMIT = 1e8;

    /** Where the lower parameters exceed the upper by more than this, the terms fall fast even at |z| = 1. */
    static final double FAST_EXCESS = 12;

    /** The partial sums from which a limit is extrapolated. Each has twice the terms of the last. */
    private static final int STAGES = 8;

    private final Builder builder;
    private final String function;
    private final Tensor above;
    private final Tensor below;
    private final Variable term;
    private final Variable count;
    private final Variable sum;
    private final Variable magnitude;

    /** The sum of each term times its power of z, which is z times the derivative. */
    private final Variable moment;

    HypergeometricSeries(Builder builder, String function, Tensor numerators, Tensor denominators) {
        this.builder = builder;
        this.function = function;
        above = numerators.stored(builder);
        below = denominators.stored(builder);
        term = builder.cell("term", Node.of(1.0));
        count = builder.cell("count", Node.of(0));
        sum = builder.cell("sum", Node.of(1.0));
        magnitude = builder.cell("magnitude", Node.of(1.0));
        moment = builder.cell("moment", Node.of(0.0));
    }

    /** pFq. Rejects arguments at which the series does not settle, or loses its digits. */
    public static Node sum(Builder builder, String function, Tensor numerators, Tensor denominators, Node z) {
        return new HypergeometricSeries(builder, function, numerators, denominators).sumAt(z);
    }

    /** To be called once. */
    Node sumAt(Node z) {
        Node excess = Reductions.sum(builder, below).minus(Reductions.sum(builder, above));
        // At |z| = 1, the sum of an even number n of terms misses by about n to minus this power.
        Node power = Node.select(z.lt(0), excess.plus(1), excess);
        Node slow = above.length().eq(below.length().plus(1)).and(z.abs().eq(1)).and(power.gt(0));
        builder.ifElse(slow.and(excess.lt(FAST_EXCESS)), () -> extrapolate(z, power), () -> converge(z));
        Node total = builder.get(sum);
        builder.require(
                builder.get(magnitude).le(total.abs().times(CANCELLATION_LIMIT)).or(total.eq(0)),
                "{}: the series cancels too much at z = {}",
                function,
                z);
        return total;
    }

    /** After {@link #sumAt} a z inside the unit circle, z times the derivative there. */
    Node moment() {
        return builder.get(moment);
    }

    private void converge(Node z) {
        Variable again = builder.cell("again", Node.of(1));
        // Terms may grow again until the count has passed every negative denominator.
        Node leastCount = Reductions.min(builder, below).negate();
        // Past a numerator of 0 the terms are 0 but their derivatives are not. This is the term without that factor.
        Variable size = builder.cell("size", Node.of(1.0));
        Node converges = above.length()
                .le(below.length())
                .or(above.length().eq(below.length().plus(1)).and(z.abs().lt(1)));
        builder.whileLoop(again, () -> {
            Node n = builder.get(count);
            Node before = builder.get(term);
            Node ratio = addTerm(z).abs().detached();
            Node next = builder.get(size).times(Node.select(ratio.eq(0).and(before.ne(0)), Node.of(1.0), ratio));
            builder.set(size, next);
            Node tailIsNegligible = next.le(builder.get(magnitude).times(1e-17).times(ratio.oneMinus()));
            Node slopeGoesOn = converges.and(next.gt(0)).and(next.lt(1e250)).and(n.lt(TERM_LIMIT - 1));
            builder.set(
                    again,
                    builder.get(term)
                            .ne(0)
                            .or(slopeGoesOn)
                            .and(tailIsNegligible.and(n.gt(leastCount)).not()));
        });
    }

    /** Returns its ratio to the term before. */
    private Node addTerm(Node z) {
        Node n = builder.get(count);
        Node up = Reductions.product(builder, above.map(Type.REAL, a -> a.plus(n)));
        Node down = Reductions.product(builder, below.map(Type.REAL, b -> b.plus(n)));
        Node ended = up.eq(0).or(builder.get(term).eq(0)).and(down.eq(0));
        Node ratio = Node.select(ended, Node.of(0.0), up.div(down).times(z).div(n.plus(1)));
        Node next = builder.get(term).times(ratio);
        builder.require(
                next.isFinite().and(n.lt(TERM_LIMIT)), "{}: the series does not converge at z = {}", function, z);
        builder.set(term, next);
        builder.add(sum, next);
        builder.add(moment, next.times(n.plus(1)));
        builder.add(magnitude, next.abs());
        builder.set(count, n.plus(1));
        return ratio;
    }

    private void extrapolate(Node z, Node power) {
        Node edge = z.detached();
        Tensor sums = Tensor.allocate(builder, "sums", Type.REAL, List.of(Node.of(STAGES)), 0);
        Tensor moments = Tensor.allocate(builder, "moments", Type.REAL, sums.sizes(), 0);
        // The terms follow a power law once their count is past the squares of the parameters.
        Node squares = Reductions.sumOfSquares(builder, above).plus(Reductions.sumOfSquares(builder, below));
        Variable wanted =
                builder.cell("wanted", squares.min(3000).toInt().plus(16).times(2));
        builder.loop(sums.size(0), stage -> {
            builder.loop(builder.get(wanted).minus(builder.get(count)), unused -> addTerm(edge));
            sums.set(builder, List.of(stage), builder.get(sum));
            moments.set(builder, List.of(stage), builder.get(moment).detached());
            builder.set(wanted, builder.get(wanted).times(2));
        });
        Node limit = richardson(sums, power);
        builder.require(
                limit.minus(sums.at(builder, Node.of(1))).abs().le(limit.abs().div(CANCELLATION_LIMIT)),
                "{}: the series converges too slowly at z = {}",
                function,
                z);
        // The moments converge by one power less. If they do not at z = 1, the slope is infinite.
        Node slope = Node.select(
                power.gt(1).or(z.lt(0).and(power.ne(1))),
                richardson(moments, power.detached().minus(1)).div(edge),
                builder.get(moment)
                        .times(Node.select(builder.get(term).eq(0), edge, Node.of(Double.POSITIVE_INFINITY))));
        builder.set(sum, limit.plus(z.minus(edge).scale(slope.detached())));
    }

    /** Takes out the errors of each power from the given one up, in place. The second element is the next best limit. */
    private Node richardson(Tensor partial, Node power) {
        builder.loop(Node.of(STAGES - 1), round -> {
            Node gain = power.plus(round).times(Math.log(2)).expm1();
            builder.loop(Node.of(STAGES - 1).minus(round), i -> {
                Node finer = partial.at(builder, i.plus(1));
                partial.set(
                        builder,
                        List.of(i),
                        finer.plus(finer.minus(partial.at(builder, i)).div(gain)));
            });
        });
        return partial.at(builder, Node.of(0));
    }
}
