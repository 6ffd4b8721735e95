package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;

public final class Gamma extends Family {
    public Gamma() {
        super(
                "gamma",
                Domain.POSITIVE,
                new Parameter("shape", Domain.POSITIVE),
                new Parameter("rate", Domain.POSITIVE));
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    Node densityAtLower(Node[] p) {
        return Node.select(p[0].eq(1), p[1], ZERO);
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        addTerms(sum, y, p, p[0].minus(1), p[1].times(y));
    }

    /** The terms of y^power exp(-x), normalised, where x is the standard gamma variate that y stands for. */
    static void addTerms(Terms sum, Node y, Node[] p, Node power, Node x) {
        Node shape = p[0];
        sum.add(Special.LGAMMA.of(shape).negate());
        sum.add(shape.times(Stable.log(p[1])));
        sum.add(Stable.timesLog(power, Stable.log(y)));
        sum.add(x.negate());
        Node gap = x.minus(shape);
        sum.replaceWhere(
                Saddlepoint.isNeeded(shape, gap), Saddlepoint.gamma(shape, gap).minus(Stable.log(y)));
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return logTail(p[0], p[1].times(y), Stable.log(p[1]).plus(y.log()), true);
    }

    /** A tail of the standard gamma distribution at x, also where x or its derivatives have underflowed. */
    static Node logTail(Node shape, Node x, Node logX, boolean lower) {
        Node leading = shape.times(logX).minus(Special.LOG_RISING.of(ONE, shape));
        return lower
                ? Node.select(x.lt(1e-100), leading, Special.LOG_GAMMA_P.of(shape, x))
                : Node.select(
                        x.lt(1e-100).and(logX.isFinite()), Stable.log1mExp(leading), Special.LOG_GAMMA_Q.of(shape, x));
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return logTail(p[0], p[1].times(y), Stable.log(p[1]).plus(y.log()), false);
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.positive(StandardDraws.logGamma(builder, p[0]).minus(p[1].log()));
    }
}
