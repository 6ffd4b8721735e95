package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;

public final class BernoulliLogit extends Family {
    public BernoulliLogit() {
        super("bernoulli_logit", Domain.BINARY, new Parameter("log odds", Domain.NUMBER));
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        sum.add(logMass(y, p[0]));
    }

    static Node logMass(Node y, Node logOdds) {
        return Stable.log1pExp(y.times(2).oneMinus().times(logOdds)).negate();
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return Stable.log1pExp(p[0]).negate();
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return Stable.logInvLogit(p[0]);
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.logistic(builder).lt(p[0]).toReal();
    }
}
