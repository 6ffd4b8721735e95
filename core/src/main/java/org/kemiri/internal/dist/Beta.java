package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;

public final class Beta extends Family {
    public Beta() {
        super(
                "beta",
                Domain.PROBABILITY,
                new Parameter("first shape", Domain.POSITIVE),
                new Parameter("second shape", Domain.POSITIVE));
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
    Node densityAtUpper(Node[] p) {
        return Node.select(p[1].eq(1), p[0], ZERO);
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        Node a = p[0];
        Node b = p[1];
        Node normaliser = logNormaliser(a, b);
        sum.add(normaliser);
        sum.add(Stable.timesLog(a.minus(1), y.log()));
        sum.add(Stable.timesLog(b.minus(1), Stable.log1m(y)));
        Node gap = y.times(b).minus(y.oneMinus().times(a));
        Node near = Saddlepoint.isNeeded(a.min(b), gap);
        sum.replaceWhere(near, Saddlepoint.beta(a, b, gap).minus(y.log().plus(Stable.log1m(y))));
        if (sum.keeps(normaliser)) {
            sum.includes(Special.LGAMMA.of(a).negate());
            sum.includes(Special.LGAMMA.of(b).negate());
        }
    }

    /** -lbeta. In a regression both shapes vary by row, and Stirling's form does its logs in SIMD. */
    private static Node logNormaliser(Node a, Node b) {
        if (Univariate.isData(a) || Univariate.isData(b)) {
            return Special.LBETA.of(a, b).negate();
        }
        return Saddlepoint.betaPeak(a, b)
                .plus(a.times(b.div(a).log1p()))
                .plus(b.times(a.div(b).log1p()));
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return Special.LOG_INC_BETA.of(p[0], p[1], Stable.logit(y));
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return Special.LOG_INC_BETA.of(p[1], p[0], Stable.logit(y).negate());
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        // A draw that rounded to 0 or 1 could have an infinite density.
        return Stable.invLogit(StandardDraws.logOddsOfBeta(builder, p[0], p[1]))
                .max(Double.MIN_NORMAL)
                .min(Math.nextDown(1.0));
    }
}
