package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;

/** The distribution of maxima. */
public final class Gumbel extends LocationScale {
    public Gumbel() {
        super("gumbel", Domain.NUMBER, Domain.POSITIVE_OR_INFINITE);
    }

    @Override
    void standardLogDensity(Terms sum, Node z, Node[] p) {
        sum.add(z.max(-Double.MAX_VALUE).plus(z.negate().exp()).negate());
    }

    @Override
    Node standardLogCdf(Node z, Node[] p) {
        return z.negate().exp().negate();
    }

    @Override
    Node standardLogCcdf(Node z, Node[] p) {
        return Stable.logInvCloglog(z.negate());
    }

    @Override
    Node standardDraw(Builder builder, Node[] p) {
        return StandardDraws.exponential(builder).log().negate();
    }
}
