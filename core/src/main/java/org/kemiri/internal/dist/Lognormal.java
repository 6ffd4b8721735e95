package org.kemiri.internal.dist;

import static org.kemiri.internal.math.Elementary.LOG_SQRT_TWO_PI;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;

public final class Lognormal extends Family {
    public Lognormal() {
        super(
                "lognormal",
                Domain.NON_NEGATIVE_OR_INFINITE,
                new Parameter("location", Domain.FINITE),
                new Parameter("scale", Domain.POSITIVE));
    }

    @Override
    public int location() {
        return 0;
    }

    @Override
    public Family ofLogarithm() {
        return new Normal();
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        sum.add(standardise(y, p).square().times(-0.5));
        sum.add(Stable.log(p[1]).negate());
        // At 0 the square must win.
        sum.add(Stable.log(y).max(-Double.MAX_VALUE).negate());
        sum.keep(Node.of(-LOG_SQRT_TWO_PI));
    }

    private static Node standardise(Node y, Node[] p) {
        return Stable.log(y).minus(p[0]).times(p[1].reciprocal());
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return Special.LOG_PHI.of(standardise(y, p));
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return Special.LOG_PHI.of(standardise(y, p).negate());
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.positive(StandardDraws.normal(builder).times(p[1]).plus(p[0]));
    }
}
