package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;

public final class BetaBinomial extends Family {
    /** Up to this sum of the shapes, the form that has SIMD kernels loses no digits that matter. */
    private static final double MODEST_SHAPES = 1e3;

    public BetaBinomial() {
        super(
                "beta_binomial",
                Domain.INTEGER,
                new Parameter("number of trials", Domain.COUNT),
                new Parameter("first shape", Domain.POSITIVE),
                new Parameter("second shape", Domain.POSITIVE));
    }

    @Override
    Node lower(Node[] p) {
        return ZERO;
    }

    @Override
    Node upper(Node[] p) {
        return p[0];
    }

    @Override
    void logDensity(Terms sum, Node variate, Node[] p) {
        Node y = sum.within(variate.ge(0).and(variate.le(p[0])), variate, ZERO);
        Node failures = p[0].minus(y);
        Node a = p[1];
        Node b = p[2];
        // The mass is symmetric in the counts and the shapes. Each form cancels terms the size of the smaller pair.
        Node choose = Special.LCHOOSE.of(p[0], y);
        Node fewTrials = choose.plus(Special.LOG_BETA_MOMENT.of(a, b, y))
                .plus(Special.LOG_BETA_MOMENT.of(b, a.plus(y), failures));
        Node manyTrials = NegativeBinomial.logMultisets(a, y)
                .plus(NegativeBinomial.logMultisets(b, failures))
                .minus(NegativeBinomial.logMultisets(a.plus(b), p[0]));
        Node nearBinomial = a.plus(b).gt(p[0].max(MODEST_SHAPES)).rarely();
        sum.keep(Node.select(nearBinomial, fewTrials, manyTrials));

        // Bayes' rule at the posterior mean, for when both pairs are large.
        Node gap = failures.times(a).minus(y.times(b)).div(a.plus(b).plus(p[0]));
        Node bayes = Saddlepoint.binomial(y, failures, gap)
                .plus(Saddlepoint.beta(a, b, gap.negate()))
                .minus(Saddlepoint.betaPeak(a.plus(y), b.plus(failures)));
        sum.replaceWhere(Saddlepoint.isNeeded(y.min(failures).min(a).min(b), gap), bayes);
        sum.includes(choose);
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return Stable.tail(atMost(y, p), above(y, p));
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return Stable.tail(above(y, p), atMost(y, p));
    }

    /** At most y successes come in the trials just when at most y come before enough failures to fill the rest. */
    private static Node atMost(Node y, Node[] p) {
        return Special.LOG_BETA_NEG_BINOMIAL_LOWER.of(y, p[0].minus(y), p[2], p[1], ZERO);
    }

    private static Node above(Node y, Node[] p) {
        return atMost(p[0].minus(y).minus(1), new Node[] {p[0], p[2], p[1]});
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.binomial(builder, p[0], Stable.invLogit(StandardDraws.logOddsOfBeta(builder, p[1], p[2])));
    }
}
