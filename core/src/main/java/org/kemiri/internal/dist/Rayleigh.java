package org.kemiri.internal.dist;

import static org.kemiri.internal.math.Elementary.LOG_TWO;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;

public final class Rayleigh extends Family {
    public Rayleigh() {
        super("rayleigh", Domain.POSITIVE, new Parameter("scale", Domain.POSITIVE_OR_INFINITE));
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        sum.add(y.log());
        sum.add(Stable.log(p[0]).times(-2));
        sum.add(logCcdf(y, p));
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return Stable.logInvCloglog(y.log().minus(Stable.log(p[0])).times(2).minus(LOG_TWO));
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return y.times(p[0].reciprocal()).square().times(-0.5);
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.exponential(builder).times(2).sqrt().times(p[0]);
    }
}
