package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;

public final class Bernoulli extends Family {
    public Bernoulli() {
        super("bernoulli", Domain.BINARY, new Parameter("probability", Domain.PROBABILITY));
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        if (p[0].is(Basic.INV_LOGIT)) {
            sum.add(BernoulliLogit.logMass(y, p[0].input(0)));
            return;
        }
        // One logarithm serves both outcomes, once the rounding error of 1 - probability is added back.
        Node signed = y.times(2).minus(1).times(p[0]);
        Node chance = y.oneMinus().plus(signed);
        sum.add(chance.log().plus(y.oneMinus().minus(chance).plus(signed).detached()));
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return Stable.log1m(p[0]);
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return p[0].log();
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.uniform(builder).lt(p[0]).toReal();
    }
}
