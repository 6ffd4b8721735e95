package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;

public final class Loglogistic extends Family {
    public Loglogistic() {
        super(
                "loglogistic",
                Domain.POSITIVE,
                new Parameter("scale", Domain.POSITIVE),
                new Parameter("shape", Domain.POSITIVE));
    }

    @Override
    Node densityAtLower(Node[] p) {
        return Node.select(p[1].eq(1), p[0].reciprocal(), ZERO);
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        sum.add(p[1].log().minus(p[1].times(Stable.log(p[0]))));
        sum.add(p[1].minus(1).times(y.log()).plus(logCcdf(y, p).times(2)));
    }

    private static Node logOdds(Node y, Node[] p) {
        return p[1].times(y.log().minus(Stable.log(p[0])));
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return Stable.logInvLogit(logOdds(y, p));
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return Stable.log1pExp(logOdds(y, p)).negate();
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.positive(StandardDraws.logistic(builder).div(p[1]).plus(p[0].log()));
    }
}
