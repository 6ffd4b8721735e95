package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;

/** By its rate, or by the log of that. */
public final class Poisson extends Family {
    private final boolean log;

    public Poisson(boolean log) {
        super(
                log ? "poisson_log" : "poisson",
                Domain.COUNT,
                log
                        ? new Parameter("log rate", Domain.NUMBER)
                        : new Parameter("rate", Domain.NON_NEGATIVE_OR_INFINITE));
        this.log = log;
    }

    private Node rate(Node[] p) {
        return log ? p[0].exp() : p[0];
    }

    private Node logRate(Node[] p) {
        return log ? p[0] : Stable.log(p[0]);
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        if (y.isConstant(0)) {
            sum.add(rate(p).negate());
            return;
        }
        // A rate of 0 can be structural, as at an exposure of 0. The cap lets an infinite one give minus infinity.
        Node logRate = logRate(p);
        boolean logLink = log || p[0].is(Basic.EXP);
        Node plain = logLink ? y.times(logRate) : y.scale(logRate);
        Node extreme = logLink ? logRate.isFinite().not() : p[0].gt(Double.MAX_VALUE);
        sum.add(Node.select(extreme.rarely(), y.scale(logRate.min(1000)), plain).minus(rate(p)));
        sum.add(Special.LGAMMA.of(y.plus(1)).negate());
        Node gap = rate(p).minus(y);
        sum.replaceWhere(Saddlepoint.isNeeded(y, gap), Saddlepoint.poisson(y, gap));
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return Special.LOG_GAMMA_Q.of(y.plus(1), rate(p));
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return Gamma.logTail(y.plus(1), rate(p), logRate(p), true);
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.poisson(builder, rate(p));
    }
}
