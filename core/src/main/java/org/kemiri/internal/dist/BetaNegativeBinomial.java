package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;

/** The failures before a number of successes, where the chance of success has a beta distribution. */
public final class BetaNegativeBinomial extends Family {
    public BetaNegativeBinomial() {
        super(
                "beta_neg_binomial",
                Domain.COUNT,
                new Parameter("number of successes", Domain.POSITIVE),
                new Parameter("first shape", Domain.POSITIVE),
                new Parameter("second shape", Domain.POSITIVE));
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        sum.keep(NegativeBinomial.logMultisets(p[0], y));
        sum.keep(Special.LOG_BETA_MOMENT.of(p[1], p[2], p[0]));
        sum.keep(Special.LOG_BETA_MOMENT.of(p[2], p[1].plus(p[0]), y));
        sum.includes(Special.LGAMMA.of(y.plus(1)).negate());
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return Stable.tail(atMost(y, p), above(y, p));
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return Stable.tail(above(y, p), atMost(y, p));
    }

    private static Node atMost(Node y, Node[] p) {
        return Special.LOG_BETA_NEG_BINOMIAL_LOWER.of(y, p[0], p[1], p[2], ZERO);
    }

    private static Node above(Node y, Node[] p) {
        return Special.LOG_BETA_NEG_BINOMIAL_UPPER.of(y, p[0], p[1], p[2], ZERO);
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.poisson(
                builder,
                StandardDraws.logGamma(builder, p[0])
                        .minus(StandardDraws.logOddsOfBeta(builder, p[1], p[2]))
                        .exp());
    }
}
