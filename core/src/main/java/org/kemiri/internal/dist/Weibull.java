package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;

public final class Weibull extends Family {
    public Weibull() {
        super(
                "weibull",
                Domain.FINITE,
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
    Node densityAtLower(Node[] p) {
        return Node.select(p[0].eq(1), p[1].reciprocal(), ZERO);
    }

    @Override
    void logDensity(Terms sum, Node variate, Node[] p) {
        Node y = sum.within(variate.ge(0), variate, ONE);
        Node hazard = logHazard(y, p).exp();
        sum.add(p[0].log());
        sum.add(Stable.timesLog(p[0].minus(1), y.log()));
        sum.add(p[0].times(Stable.log(p[1])).negate());
        sum.add((Univariate.isData(variate)
                        ? hazard
                        : Node.select(y.le(0).rarely(), y.times(densityAtLower(p)), hazard))
                .negate());
    }

    /** The log of the cumulative hazard. */
    private static Node logHazard(Node y, Node[] p) {
        return p[0].times(y.log().minus(Stable.log(p[1])));
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return Stable.logInvCloglog(logHazard(y, p));
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return logHazard(y, p).exp().negate();
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.positive(
                StandardDraws.exponential(builder).log().div(p[0]).plus(p[1].log()));
    }
}
