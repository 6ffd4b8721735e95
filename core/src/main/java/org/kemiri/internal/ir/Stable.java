package org.kemiri.internal.ir;

import org.kemiri.internal.math.Elementary;

/**
 * Expressions that keep their digits, and those of their derivatives, where the obvious ones overflow or cancel. At a
 * tie, {@code min} and {@code max} pass the derivative to their first argument; the orders below rely on that.
 */
public final class Stable {
    private Stable() {}

    /** log x, which is the exponent itself where x is an exponential, as under a log link. */
    public static Node log(Node x) {
        return x.is(Basic.EXP) ? x.input(0) : x.log();
    }

    /** log(1 - x). */
    public static Node log1m(Node x) {
        return x.negate().log1p();
    }

    /** log(1 + exp(x)). */
    public static Node log1pExp(Node x) {
        return Node.apply(Basic.LOG1P_EXP, x);
    }

    /** log(1 / (1 + exp(-x))). It shares its exp and log with {@link #log1pExp} of the same x. */
    public static Node logInvLogit(Node x) {
        return log1pExp(x.negate()).negate();
    }

    /** 1 / (1 + exp(-x)). */
    public static Node invLogit(Node x) {
        return Node.apply(Basic.INV_LOGIT, x);
    }

    /** log(p / (1 - p)). */
    public static Node logit(Node p) {
        // The second form keeps the digits of a result near 0.
        return Node.select(
                p.lt(0.25),
                p.div(p.oneMinus()).log(),
                p.times(2).minus(1).div(p.oneMinus()).log1p());
    }

    /** log(1 - exp(x)), for x at most 0. */
    public static Node log1mExp(Node x) {
        return Special.LOG1M_EXP.of(x);
    }

    /** log(exp(a) + exp(b)). A term of minus infinity takes no part in the derivative. */
    public static Node logSumExp(Node a, Node b) {
        if (a.isConstant(Double.NEGATIVE_INFINITY) || b.isConstant(Double.NEGATIVE_INFINITY)) {
            return (a.isConstant(Double.NEGATIVE_INFINITY) ? b : a).toReal();
        }
        return Node.select(
                rarelyInfinite(a.toReal().minus(b)), Node.select(a.lt(b).or(b.isNaN()), b, a), plainLogSumExp(a, b));
    }

    private static Node plainLogSumExp(Node a, Node b) {
        return Node.apply(Basic.LOG_SUM_EXP, a.toReal(), b.toReal());
    }

    /** Or NaN. */
    private static Node rarelyInfinite(Node x) {
        return x.isFinite().not().rarely();
    }

    /** A factor times a logarithm, which is 0 at 0 log 0. Use {@link Node#scale} where the log is often infinite. */
    public static Node timesLog(Node factor, Node log) {
        return Node.select(rarelyInfinite(log), factor.scale(log), factor.times(log));
    }

    /** log(exp(a) - exp(b)). */
    public static Node logDiffExp(Node a, Node b) {
        return a.plus(Node.select(b.eq(Double.NEGATIVE_INFINITY), Node.of(0.0), log1mExp(b.minus(a))));
    }

    /** log(weight exp(a) + (1 - weight) exp(b)), with its limiting derivative at weights of 0 and 1. */
    public static Node logMix(Node weight, Node a, Node b) {
        Node rest = weight.oneMinus();
        Node logFirst = weight.log().plus(a);
        Node logSecond = log1m(weight).plus(b);
        // The weight of the smaller term stays outside the exponential, where it may be 0.
        Node second = logFirst.lt(logSecond).or(weight.eq(0));
        Node gap = Node.select(second, a.minus(b), b.minus(a));
        Node odds = Node.select(second, weight, rest).div(Node.select(second, rest, weight));
        Node absent = Node.select(second, a, b).eq(Double.NEGATIVE_INFINITY);
        Node share = Node.select(absent, Node.of(0.0), odds.times(gap.min(700).exp()));
        Node edge = Node.select(second, logSecond, logFirst).plus(share.log1p());
        return Node.select(rarelyInfinite(logFirst.minus(logSecond)), edge, plainLogSumExp(logFirst, logSecond));
    }

    /** log(1 - exp(-exp(x))): the log distribution function at a cumulative hazard of exp(x). */
    public static Node logInvCloglog(Node x) {
        return Node.select(x.lt(-40), x, log1mExp(x.min(700).exp().negate()));
    }

    /** log(1 + x^2), where the square may overflow. */
    public static Node log1pSquare(Node x) {
        Node huge = x.square().gt(1e300).rarely();
        return Node.select(huge, x.abs(), x.square()).log1p().times(Node.select(huge, Node.of(2.0), Node.of(1.0)));
    }

    /** A log probability, replaced by the complement of the opposite tail where it is near 0. */
    public static Node tail(Node logProbability, Node logOpposite) {
        return Node.select(logOpposite.lt(-Elementary.LOG_TWO), log1mExp(logOpposite), logProbability);
    }

    /** The regularised incomplete beta function. */
    public static Node incBeta(Node a, Node b, Node x) {
        Node inside = Special.LOG_INC_BETA.of(a, b, logit(x)).exp();
        Node atZero = x.scale(Node.select(a.eq(1), b, Node.of(0.0)));
        Node atOne = x.minus(1).scale(Node.select(b.eq(1), a, Node.of(0.0))).plus(1);
        return Node.select(x.eq(0), atZero, Node.select(x.eq(1), atOne, inside));
    }

    /** The x at which {@link #incBeta} equals p. */
    public static Node invIncBeta(Node a, Node b, Node p) {
        return Node.select(p.eq(0).or(p.eq(1)), p.floor(), invLogit(Special.INV_LOG_INC_BETA.of(a, b, p.log())));
    }
}
