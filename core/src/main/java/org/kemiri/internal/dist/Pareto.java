package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;

public final class Pareto extends Family {
    public Pareto() {
        super(
                "pareto",
                Domain.NUMBER,
                new Parameter("minimum", Domain.POSITIVE),
                new Parameter("shape", Domain.POSITIVE));
    }

    @Override
    Node lower(Node[] p) {
        return p[0];
    }

    @Override
    Node densityAtLower(Node[] p) {
        return p[1].div(p[0]);
    }

    @Override
    void logDensity(Terms sum, Node variate, Node[] p) {
        Node y = sum.within(variate.ge(p[0]), variate, ONE);
        sum.add(p[1].log());
        sum.add(p[1].plus(1).times(y.log()).negate());
        sum.add(p[1].times(p[0].log()));
        sum.replaceWhere(Saddlepoint.isLarge(p[1]), p[1].log().minus(y.log()).plus(logCcdf(y, p)));
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return Stable.log1mExp(logCcdf(y, p));
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        Node excess = y.minus(p[0]).div(p[0]);
        return Node.select(excess.abs().lt(0.5), excess.log1p(), y.log().minus(p[0].log()))
                .times(p[1])
                .negate();
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.exponential(builder).div(p[1]).exp().times(p[0]);
    }
}
