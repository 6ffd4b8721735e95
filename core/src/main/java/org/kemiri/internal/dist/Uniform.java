package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;

public final class Uniform extends Family {
    public Uniform() {
        super(
                "uniform",
                Domain.NUMBER,
                new Parameter("lower bound", Domain.FINITE),
                new Parameter("upper bound", Domain.FINITE));
    }

    @Override
    void checkTogether(Builder builder, Node[] p) {
        builder.require(
                p[0].lt(p[1]), "the upper bound of {} must be above the lower bound {}, but is {}", this, p[0], p[1]);
    }

    @Override
    Node lower(Node[] p) {
        return p[0];
    }

    @Override
    Node upper(Node[] p) {
        return p[1];
    }

    @Override
    Node densityAtLower(Node[] p) {
        return p[1].minus(p[0]).reciprocal();
    }

    @Override
    Node densityAtUpper(Node[] p) {
        return densityAtLower(p);
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        sum.within(y.ge(p[0]).and(y.le(p[1])), y, y);
        sum.add(p[1].minus(p[0]).log().negate());
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return logShare(y.minus(p[0]), p[1].minus(y));
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return logShare(p[1].minus(y), y.minus(p[0]));
    }

    /** log(part / (part + rest)). */
    static Node logShare(Node part, Node rest) {
        return Node.select(
                part.lt(rest),
                part.div(part.plus(rest)).log(),
                rest.div(part).log1p().negate());
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.uniform(builder).times(p[1].minus(p[0])).plus(p[0]).min(p[1]);
    }
}
