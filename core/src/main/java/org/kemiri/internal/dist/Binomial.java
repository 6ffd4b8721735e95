package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;

/** By its probability, or by the log odds of that. */
public final class Binomial extends Family {
    private final boolean logit;

    public Binomial(boolean logit) {
        super(
                logit ? "binomial_logit" : "binomial",
                Domain.COUNT,
                new Parameter("number of trials", Domain.COUNT),
                logit ? new Parameter("log odds", Domain.FINITE) : new Parameter("probability", Domain.PROBABILITY));
        this.logit = logit;
    }

    @Override
    void checkVariate(Builder builder, Node y, Node[] p) {
        builder.require(
                y.le(p[0]), "the variate of {} must be at most the {} trials, but is {}", this, p[0].toInt(), y);
    }

    @Override
    Node upper(Node[] p) {
        return p[0];
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        Node failures = p[0].minus(y);
        sum.add(Special.LCHOOSE.of(p[0], y));
        if (logit) {
            sum.add(y.times(Stable.logInvLogit(p[1])).minus(failures.times(Stable.log1pExp(p[1]))));
        } else {
            sum.add(y.scale(p[1].log()).plus(failures.scale(Stable.log1m(p[1]))));
        }
        Node gap = p[0].times(probability(p)).minus(y);
        sum.replaceWhere(Saddlepoint.isNeeded(y.min(failures), gap), Saddlepoint.binomial(y, failures, gap));
    }

    private Node probability(Node[] p) {
        return logit ? Stable.invLogit(p[1]) : p[1];
    }

    private Node logOdds(Node[] p) {
        return logit ? p[1] : Stable.logit(p[1]);
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        Node inside =
                Special.LOG_INC_BETA.of(p[0].minus(y), y.plus(1), logOdds(p).negate());
        // At probability 0 only a single success is likely enough to have a slope.
        return logit
                ? inside
                : Node.select(p[1].eq(0), y.eq(0).times(p[0]).times(p[1]).negate(), inside);
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        Node inside = Special.LOG_INC_BETA.of(y.plus(1), p[0].minus(y), logOdds(p));
        return logit
                ? inside
                : Node.select(p[1].eq(1), y.plus(1).eq(p[0]).times(p[0]).times(p[1].minus(1)), inside);
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.binomial(builder, p[0], probability(p));
    }
}
