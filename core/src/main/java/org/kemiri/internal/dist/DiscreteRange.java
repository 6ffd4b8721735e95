package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;

/** Equal masses on the integers between two bounds, which are included. */
public final class DiscreteRange extends Family {
    public DiscreteRange() {
        super(
                "discrete_range",
                Domain.INTEGER,
                new Parameter("lower bound", Domain.INTEGER),
                new Parameter("upper bound", Domain.INTEGER));
    }

    @Override
    void checkTogether(Builder builder, Node[] p) {
        builder.require(
                p[0].le(p[1]),
                "the upper bound of {} must be at least the lower bound {}, but is {}",
                this,
                p[0].toInt(),
                p[1].toInt());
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
    void logDensity(Terms sum, Node y, Node[] p) {
        sum.within(y.ge(p[0]).and(y.le(p[1])), y, y);
        sum.add(p[1].minus(p[0]).log1p().negate());
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return Uniform.logShare(y.minus(p[0]).plus(1), p[1].minus(y));
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return Uniform.logShare(p[1].minus(y), y.minus(p[0]).plus(1));
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.uniform(builder)
                .times(p[1].minus(p[0]).plus(1))
                .floor()
                .plus(p[0])
                .min(p[1]);
    }
}
