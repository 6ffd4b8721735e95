package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.StaticMethod;
import org.kemiri.internal.math.Variates;

/** Emits the standard draws of {@link Variates}. All are reals. */
public final class StandardDraws {
    private static final StaticMethod UNIFORM = StaticMethod.of(Variates.class, "uniform");
    private static final StaticMethod NORMAL = StaticMethod.of(Variates.class, "normal");
    private static final StaticMethod LOG_GAMMA = StaticMethod.of(Variates.class, "logGamma");
    private static final StaticMethod POISSON = StaticMethod.of(Variates.class, "poisson");
    private static final StaticMethod BINOMIAL = StaticMethod.of(Variates.class, "binomial");

    private StandardDraws() {}

    public static Node uniform(Builder builder) {
        return builder.random(UNIFORM);
    }

    public static Node normal(Builder builder) {
        return builder.random(NORMAL);
    }

    public static Node exponential(Builder builder) {
        return uniform(builder).log().negate();
    }

    public static Node logistic(Builder builder) {
        Node u = uniform(builder);
        return u.div(u.oneMinus()).log();
    }

    /** The log of a gamma variate of unit scale. */
    public static Node logGamma(Builder builder, Node shape) {
        return builder.random(LOG_GAMMA, shape);
    }

    /** The log odds of a beta variate. */
    public static Node logOddsOfBeta(Builder builder, Node a, Node b) {
        return logGamma(builder, a).minus(logGamma(builder, b));
    }

    public static Node poisson(Builder builder, Node mean) {
        builder.check(
                Check.LIMIT,
                mean.lt(Variates.MAX_POISSON_MEAN),
                () -> builder.text(
                        "a count with mean {} is too large to draw as an integer: is a prior too wide?", mean));
        return builder.random(POISSON, mean);
    }

    public static Node binomial(Builder builder, Node trials, Node chance) {
        return builder.random(BINOMIAL, trials, chance);
    }

    /** Keeps a positive draw that underflows inside its support, where its density is finite. */
    static Node positive(Node logDraw) {
        return logDraw.exp().max(Double.MIN_NORMAL);
    }
}
