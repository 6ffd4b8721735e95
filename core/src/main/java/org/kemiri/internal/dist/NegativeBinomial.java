package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;

/** A Poisson whose rate has a gamma distribution, in each of Stan's three parameterisations. */
public final class NegativeBinomial extends Family {
    enum Form {
        SHAPE_AND_RATE,
        MEAN,
        LOG_MEAN
    }

    /** A mean beyond exp of this acts only through its log. */
    private static final double MAX_LOG_MEAN = 400;

    private final Form form;

    private NegativeBinomial(String name, Form form, Parameter first, String second) {
        super(name, Domain.COUNT, first, new Parameter(second, Domain.POSITIVE));
        this.form = form;
    }

    public static Family byShapeAndRate() {
        return new NegativeBinomial(
                "neg_binomial", Form.SHAPE_AND_RATE, new Parameter("shape", Domain.POSITIVE), "rate");
    }

    public static Family byMean() {
        return new NegativeBinomial("neg_binomial_2", Form.MEAN, new Parameter("mean", Domain.POSITIVE), "precision");
    }

    public static Family byLogMean() {
        return new NegativeBinomial(
                "neg_binomial_2_log", Form.LOG_MEAN, new Parameter("log mean", Domain.FINITE), "precision");
    }

    /** log(gamma(r + n) / (gamma(r) n!)): the number of multisets of size n from r kinds. */
    static Node logMultisets(Node r, Node n) {
        return Node.select(
                n.eq(0), ZERO, Special.LBETA.of(r, n.max(1)).plus(n.log()).negate());
    }

    private Node precision(Node[] p) {
        return form == Form.SHAPE_AND_RATE ? p[0] : p[1];
    }

    private Node mean(Node[] p) {
        return form == Form.LOG_MEAN ? p[0].min(MAX_LOG_MEAN).exp() : form == Form.MEAN ? p[0] : p[0].div(p[1]);
    }

    private Node logMean(Node[] p) {
        return form == Form.LOG_MEAN ? p[0] : Stable.log(mean(p));
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        Node precision = precision(p);
        boolean logLink = form == Form.LOG_MEAN || mean(p).is(Basic.EXP);
        Node logOdds = logMean(p).minus(Stable.log(precision));
        Node logTotal = logLink
                ? Stable.log1pExp(logOdds)
                : mean(p).times(precision.reciprocal()).log1p();
        Node coefficient = logMultisets(precision, y);
        Node plain = coefficient.plus(y.times(logOdds)).minus(y.plus(precision).times(logTotal));
        // Beyond these, the plain formula or one of its derivatives cancels.
        Node extreme = Saddlepoint.isLarge(y)
                .or(precision.gt(1e7).rarely())
                .or(logOdds.abs().gt(20).rarely());
        sum.keep(Node.select(extreme, stirlingForm(y, p), plain));
        sum.includes(coefficient);
        sum.includes(y.times(logMean(p)));
    }

    /** Two deviances, each a series near the mode, and the errors of Stirling's formula. */
    private Node stirlingForm(Node y, Node[] p) {
        Node precision = precision(p);
        Node meanRatio = mean(p).times(precision.reciprocal());
        Node logCountRatio = y.times(precision.reciprocal()).log1p();
        Node overflow = form == Form.LOG_MEAN ? ZERO.max(p[0].minus(MAX_LOG_MEAN)) : ZERO;
        Node logRatio = logCountRatio.minus(meanRatio.log1p()).minus(overflow);
        Node gap = mean(p).minus(y).div(meanRatio.plus(1));
        Node count = y.max(1);
        Node countTerm = y.times(logMean(p).minus(count.log()).plus(logRatio)).minus(gap);
        Node precisionTerm = precision.times(logRatio).plus(gap);
        Node deviances = Node.select(Saddlepoint.isNear(y, gap), Saddlepoint.deviance(count, gap), countTerm)
                .plus(Node.select(
                        Saddlepoint.isNear(precision, gap),
                        Saddlepoint.deviance(precision, gap.negate()),
                        precisionTerm));
        Node errors = Special.STIRLING_ERROR.of(count.plus(precision)).minus(Special.STIRLING_ERROR.of(precision));
        Node peak = errors.minus(logCountRatio.times(0.5)).plus(Saddlepoint.poisson(count, ZERO));
        return deviances.plus(y.min(1).times(peak));
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return tail(y, p, true);
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return tail(y, p, false);
    }

    private Node tail(Node y, Node[] p, boolean lower) {
        Node precision = precision(p);
        Node next = y.plus(1);
        // Near the Poisson limit the beta function's derivative in the precision cancels. There the tail is a Poisson's
        // at the rate (precision + y / 2) log(1 + mean / precision), up to second order.
        Node ratio = mean(p).div(precision);
        Node shrinkage = ratio.times(ratio.times(1 / 3.0).minus(0.5)).plus(1);
        Node factor = y.times(0.5).div(precision).plus(1).times(shrinkage);
        Node nearLimit = precision.gt(y.plus(mean(p)).times(1e7));
        // NaN makes the unused function return at once.
        Node unused = Node.of(Double.NaN);
        Node rate = Node.select(nearLimit, mean(p).times(factor), unused);

        Node limit = Gamma.logTail(next, rate, logMean(p).plus(factor.log()), !lower);
        Node logOdds = Node.select(nearLimit, unused, precision.log().minus(logMean(p)));
        Node exact = lower
                ? Special.LOG_INC_BETA.of(precision, next, logOdds)
                : Special.LOG_INC_BETA.of(next, precision, logOdds.negate());
        return Node.select(nearLimit, limit, exact);
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        Node logScale = logMean(p).minus(precision(p).log());
        return StandardDraws.poisson(
                builder,
                StandardDraws.logGamma(builder, precision(p)).plus(logScale).exp());
    }
}
