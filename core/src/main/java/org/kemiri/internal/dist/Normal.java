package org.kemiri.internal.dist;

import static org.kemiri.internal.math.Elementary.LOG_SQRT_TWO_PI;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;

public final class Normal extends LocationScale {
    public Normal() {
        super("normal", Domain.NUMBER, Domain.POSITIVE_OR_INFINITE);
    }

    @Override
    void standardLogDensity(Terms sum, Node z, Node[] p) {
        sum.add(z.square().times(-0.5));
        sum.add(-LOG_SQRT_TWO_PI);
    }

    @Override
    Node standardLogCdf(Node z, Node[] p) {
        return Special.LOG_PHI.of(z);
    }

    @Override
    Node standardDraw(Builder builder, Node[] p) {
        return StandardDraws.normal(builder);
    }
}
