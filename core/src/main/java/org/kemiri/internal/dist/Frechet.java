package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;

/** The reciprocal of a Weibull variate. */
public final class Frechet extends Family {
    public Frechet() {
        super(
                "frechet",
                Domain.POSITIVE_OR_INFINITE,
                new Parameter("shape", Domain.POSITIVE),
                new Parameter("scale", Domain.POSITIVE));
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        sum.add(p[0].log());
        sum.add(p[0].plus(1).times(y.log()).negate());
        sum.add(p[0].times(Stable.log(p[1])));
        sum.add(logCdf(y, p));
    }

    private static Node logPower(Node y, Node[] p) {
        return p[0].times(Stable.log(p[1]).minus(y.log()));
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return logPower(y, p).exp().negate();
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return Stable.logInvCloglog(logPower(y, p));
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.positive(
                p[1].log().minus(StandardDraws.exponential(builder).log().div(p[0])));
    }
}
