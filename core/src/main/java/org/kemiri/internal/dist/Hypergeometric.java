package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.StaticMethod;
import org.kemiri.internal.math.Variates;

/** The successes in a draw without replacement. */
public final class Hypergeometric extends Family {
    private static final StaticMethod DRAW = StaticMethod.of(Variates.class, "hypergeometric");

    public Hypergeometric() {
        super(
                "hypergeometric",
                Domain.COUNT,
                new Parameter("number drawn", Domain.COUNT),
                new Parameter("number of successes", Domain.COUNT),
                new Parameter("number of failures", Domain.COUNT));
    }

    @Override
    public boolean hasCdf() {
        return false;
    }

    @Override
    void checkTogether(Builder builder, Node[] p) {
        Node total = p[1].plus(p[2]);
        builder.require(p[0].le(total), "{} cannot draw {} from {}", this, p[0].toInt(), total.toInt());
    }

    @Override
    void checkVariate(Builder builder, Node y, Node[] p) {
        builder.require(
                y.ge(lower(p)).and(y.le(upper(p))),
                "the variate of {} must be from {} to {}, but is {}",
                this,
                lower(p).toInt(),
                upper(p).toInt(),
                y);
    }

    @Override
    Node lower(Node[] p) {
        return p[0].minus(p[2]).max(0);
    }

    @Override
    Node upper(Node[] p) {
        return p[0].min(p[1]);
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        Node total = p[1].plus(p[2]);
        Node failures = p[0].minus(y);
        Node successesLeft = p[1].minus(y);
        Node failuresLeft = p[2].minus(failures);
        // The chance of one order of the draws, as two ratios of falling factorials.
        sum.add(Special.LOG_BETA_MOMENT.of(successesLeft.plus(1), p[2], y));
        sum.add(Special.LOG_BETA_MOMENT.of(failuresLeft.plus(1), successesLeft, failures));
        sum.add(Special.LCHOOSE.of(p[0], y));
        // A ratio of three binomial masses, at the share that is drawn.
        Node gap = p[1].times(p[0]).div(total).minus(y);

        Node ratio = Saddlepoint.binomial(y, successesLeft, gap)
                .plus(Saddlepoint.binomial(failures, failuresLeft, gap.negate()))
                .minus(Saddlepoint.binomial(p[0], total.minus(p[0]), ZERO));
        sum.replaceWhere(Saddlepoint.isNeeded(y.min(failures).min(successesLeft).min(failuresLeft), gap), ratio);
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        throw new UnsupportedOperationException(this + " has no distribution function");
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return logCdf(y, p);
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return builder.random(DRAW, p);
    }
}
