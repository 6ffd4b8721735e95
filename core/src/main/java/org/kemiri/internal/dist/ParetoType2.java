package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;

/** The Lomax distribution, with a location. */
public final class ParetoType2 extends Family {
    public ParetoType2() {
        super(
                "pareto_type_2",
                Domain.NUMBER,
                new Parameter("location", Domain.FINITE),
                new Parameter("scale", Domain.POSITIVE),
                new Parameter("shape", Domain.POSITIVE));
    }

    @Override
    void checkVariate(Builder builder, Node y, Node[] p) {
        builder.require(y.ge(p[0]), "the variate of {} must be at least the location {}, but is {}", this, p[0], y);
    }

    @Override
    Node lower(Node[] p) {
        return p[0];
    }

    @Override
    Node densityAtLower(Node[] p) {
        return p[2].div(p[1]);
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        sum.add(p[2].log());
        sum.add(Stable.log(p[1]).negate());
        sum.add(p[2].plus(1).times(logStretch(y, p)).negate());
    }

    private static Node logStretch(Node y, Node[] p) {
        return y.minus(p[0]).div(p[1]).log1p();
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return Stable.log1mExp(logCcdf(y, p));
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return p[2].times(logStretch(y, p)).negate();
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.exponential(builder).div(p[2]).expm1().times(p[1]).plus(p[0]);
    }
}
