package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;

public final class InverseGamma extends Family {
    public InverseGamma() {
        super(
                "inv_gamma",
                Domain.NUMBER,
                new Parameter("shape", Domain.POSITIVE),
                new Parameter("scale", Domain.POSITIVE));
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    Node lower(Node[] p) {
        return ZERO;
    }

    @Override
    void logDensity(Terms sum, Node variate, Node[] p) {
        Node y = sum.within(variate.gt(0), variate, ONE);
        Gamma.addTerms(sum, y, p, p[0].plus(1).negate(), p[1].div(y));
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return Gamma.logTail(p[0], p[1].div(y), Stable.log(p[1]).minus(y.log()), false);
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return Gamma.logTail(p[0], p[1].div(y), Stable.log(p[1]).minus(y.log()), true);
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.positive(p[1].log().minus(StandardDraws.logGamma(builder, p[0])))
                .min(Double.MAX_VALUE);
    }
}
