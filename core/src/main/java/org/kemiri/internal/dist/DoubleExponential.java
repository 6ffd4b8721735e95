package org.kemiri.internal.dist;

import static org.kemiri.internal.math.Elementary.LOG_TWO;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;

/** The Laplace distribution. */
public final class DoubleExponential extends LocationScale {
    public DoubleExponential() {
        super("double_exponential", Domain.FINITE, Domain.POSITIVE);
    }

    @Override
    void standardLogDensity(Terms sum, Node z, Node[] p) {
        sum.add(z.abs().negate());
        sum.add(-LOG_TWO);
    }

    @Override
    Node standardLogCdf(Node z, Node[] p) {
        return Node.select(
                z.lt(0), z.minus(LOG_TWO), z.negate().exp().times(-0.5).log1p());
    }

    @Override
    Node standardDraw(Builder builder, Node[] p) {
        return StandardDraws.exponential(builder).minus(StandardDraws.exponential(builder));
    }
}
