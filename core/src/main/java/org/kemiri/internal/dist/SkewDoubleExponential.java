package org.kemiri.internal.dist;

import static org.kemiri.internal.math.Elementary.LOG_TWO;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;

/** The asymmetric Laplace distribution, whose location is its quantile at the skewness. */
public final class SkewDoubleExponential extends LocationScale {
    public SkewDoubleExponential() {
        super(
                "skew_double_exponential",
                Domain.NUMBER,
                0,
                new Parameter("location", Domain.FINITE),
                new Parameter("scale", Domain.POSITIVE),
                new Parameter("skewness", Domain.PROBABILITY));
    }

    @Override
    void standardLogDensity(Terms sum, Node z, Node[] p) {
        sum.add(Node.select(z.lt(0), p[2].oneMinus(), p[2]).times(z.abs()).times(-2));
        sum.add(p[2].log().plus(Stable.log1m(p[2])));
        sum.add(LOG_TWO);
    }

    @Override
    Node standardLogCdf(Node z, Node[] p) {
        return Node.select(z.lt(0), below(z, p[2]), Stable.log1mExp(above(z, p[2])));
    }

    @Override
    Node standardLogCcdf(Node z, Node[] p) {
        return Node.select(z.lt(0), Stable.log1mExp(below(z, p[2])), above(z, p[2]));
    }

    private static Node below(Node z, Node skewness) {
        return skewness.log().plus(skewness.oneMinus().times(z).times(2));
    }

    private static Node above(Node z, Node skewness) {
        return Stable.log1m(skewness).minus(skewness.times(z).times(2));
    }

    @Override
    Node standardDraw(Builder builder, Node[] p) {
        return StandardDraws.exponential(builder)
                .div(p[2])
                .minus(StandardDraws.exponential(builder).div(p[2].oneMinus()))
                .times(0.5);
    }
}
