package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.math.Elementary;

/** A distribution between two bounds. It works in the nearer tail, so the bounds may lie far out in either. */
final class Truncation {
    /** Plain draws tried before the distribution function is inverted. */
    private static final int TRIES = 20;

    private final Univariate whole;
    private final Node lower;
    private final Node upper;

    /** The last point that the lower bound excludes. */
    private final Node before;

    Truncation(Univariate whole, Node lower, Node upper) {
        this.whole = whole;
        this.lower = lower.toReal();
        this.upper = upper.toReal();
        before = whole.family().isDiscrete()
                ? this.lower.negate().floor().negate().minus(1)
                : this.lower;
    }

    Node logMass() {
        if (upper.isConstant(Double.POSITIVE_INFINITY)) {
            return whole.logCcdf(before);
        } else if (lower.isConstant(Double.NEGATIVE_INFINITY)) {
            return whole.logCdf(upper);
        }
        Node below = whole.logCdf(before);
        Node fromBelow = Stable.logDiffExp(whole.logCdf(upper), below);
        Node fromAbove = Stable.logDiffExp(whole.logCcdf(before), whole.logCcdf(upper));
        Node mass = Node.select(below.lt(-Elementary.LOG_TWO), fromBelow, fromAbove);
        return Node.select(upper.le(before), Family.MINUS_INFINITY, mass);
    }

    Node draw(Builder builder) {
        Variable draw = builder.cell("draw", Node.of(Double.NaN));
        Variable tries = builder.cell("tries", Node.of(0));
        builder.whileLoop(
                () -> contains(builder.get(draw)).not().and(builder.get(tries).lt(TRIES)), () -> {
                    builder.set(draw, whole.drawReal(builder));
                    builder.add(tries, Node.of(1));
                });
        builder.ifThen(contains(builder.get(draw)).not(), () -> builder.set(draw, invert(builder)));
        return builder.get(draw);
    }

    private Node contains(Node y) {
        return y.ge(lower).and(y.le(upper));
    }

    /** Bisects for the point at which the nearer tail reaches a uniform share of the mass. */
    private Node invert(Builder builder) {
        Node mass = logMass();
        builder.require(
                mass.gt(Double.NEGATIVE_INFINITY), "{} has no probability from {} to {}", whole.family(), lower, upper);
        Node below = whole.logCdf(before);
        Node fromBelow = below.lt(-Elementary.LOG_TWO);
        Node outside = Node.select(fromBelow, below, whole.logCcdf(upper));
        Node goal = builder.place(Stable.logSumExp(
                outside, mass.plus(StandardDraws.uniform(builder).log())));

        boolean discrete = whole.family().isDiscrete();
        Variable low = builder.cell("low", before.max(whole.lower().minus(discrete ? 1 : 0)));
        Variable high = builder.cell("high", upper.min(whole.upper()).min(discrete ? 0x1p31 : Double.MAX_VALUE));
        builder.loop(Node.of(Long.SIZE), pass -> {
            Node middle = Special.ORDERED_MIDPOINT.of(builder.get(low), builder.get(high));
            Node tooLow = builder.choose(
                    Type.INT,
                    fromBelow,
                    () -> whole.logCdf(middle).lt(goal),
                    () -> whole.logCcdf(middle).gt(goal));
            builder.ifElse(tooLow, () -> builder.set(low, middle), () -> builder.set(high, middle));
        });
        return discrete ? builder.get(high).floor() : builder.get(high);
    }
}
