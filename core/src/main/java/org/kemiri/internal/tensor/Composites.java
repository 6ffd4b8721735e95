package org.kemiri.internal.tensor;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;
import org.kemiri.internal.math.Elementary;

/** Scalar functions that are made of primitives. Those that take a builder emit a loop or a check. */
public final class Composites {
    private static final Node ZERO = Node.of(0.0);

    private Composites() {}

    /** 1 - exp(-exp(x)). */
    public static Node invCloglog(Node x) {
        return x.min(700).exp().negate().expm1().negate();
    }

    /** The logistic approximation to the normal distribution function of Bowling and others (2009). */
    public static Node approximatePhi(Node x) {
        return Stable.invLogit(x.pow(3).times(0.07056).plus(x.times(1.5976)));
    }

    /** log(inv_logit(x) - inv_logit(y)), as a product in which nothing cancels. */
    public static Node logInvLogitDifference(Node x, Node y) {
        return Stable.logInvLogit(x).plus(Stable.logInvLogit(y.negate())).plus(Stable.log1mExp(y.minus(x)));
    }

    /** x log y, which is 0 if both are. */
    public static Node timesLog(Node x, Node y) {
        return Node.select(x.eq(0).and(y.eq(0)), ZERO, x.times(y.log()));
    }

    /** The lesser or greater, ignoring a NaN. */
    public static Node extremeOfNumbers(boolean greater, Node x, Node y) {
        return Node.select((greater ? x.ge(y) : x.le(y)).or(y.isNaN()), x, y);
    }

    /** x - y, but not below 0. */
    public static Node positiveDifference(Node x, Node y) {
        return Node.select(x.le(y), ZERO, x.minus(y));
    }

    /** x times 2 to an integer power, in two steps so that the power alone cannot overflow. */
    public static Node scaleByPowerOfTwo(Node x, Node exponent) {
        Node half = exponent.quotient(Node.of(2));
        return x.times(Node.of(2.0).pow(half)).times(Node.of(2.0).pow(exponent.minus(half)));
    }

    /** Minus the log probability of a binary outcome. */
    public static Node logLoss(Node outcome, Node probability) {
        return Node.select(outcome, probability.log(), Stable.log1m(probability))
                .negate();
    }

    /** The log of x (x - 1) ... (x - n + 1), for real n. */
    public static Node logFallingFactorial(Node x, Node n) {
        return Special.LOG_RISING.of(x.minus(n).plus(1), n);
    }

    /** The product of {@code count} factors x, x + step, x + 2 step and so on. */
    public static Node factorial(Builder builder, Node x, Node count, int step) {
        return Reductions.product(builder, Shapes.vector(count, (b, i) -> x.plus(i.times(step))));
    }

    public static Node logMultivariateGamma(Builder builder, Node order, Node x) {
        Node logGammas = builder.sum(order, i -> Special.LGAMMA.of(x.minus(i.times(0.5))));
        return logGammas.plus(order.times(order.minus(1.0)).times(0.25 * Elementary.LOG_PI));
    }

    /** The binomial coefficient of two integers that are not negative, as an exact real up to 10^12. */
    public static Node choose(Node n, Node k) {
        return Node.select(
                k.gt(n), ZERO, Special.ROUND.of(Special.LCHOOSE.of(n, k.min(n)).exp()));
    }

    /** Truncates, rejecting a value that no integer of 32 bits holds. */
    public static Node toInteger(Builder builder, String function, Node x) {
        builder.require(
                x.gt(Integer.MIN_VALUE - 1.0).and(x.lt(Integer.MAX_VALUE + 1.0)),
                "{}: {} does not fit in an integer",
                function,
                x);
        return x.toInt();
    }
}
