package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;

public final class Exponential extends Family {
    public Exponential() {
        super("exponential", Domain.NON_NEGATIVE_OR_INFINITE, new Parameter("rate", Domain.POSITIVE));
    }

    @Override
    Node densityAtLower(Node[] p) {
        return p[0];
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        sum.add(Stable.log(p[0]));
        sum.add(p[0].times(y).negate());
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return Stable.logInvCloglog(Stable.log(p[0]).plus(y.log()));
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return p[0].times(y).negate();
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.exponential(builder).div(p[0]);
    }
}
