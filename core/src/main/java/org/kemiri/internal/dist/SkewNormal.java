package org.kemiri.internal.dist;

import static org.kemiri.internal.math.Elementary.LOG_SQRT_TWO_PI;
import static org.kemiri.internal.math.Elementary.LOG_TWO;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;

public final class SkewNormal extends LocationScale {
    public SkewNormal() {
        super(
                "skew_normal",
                Domain.NUMBER,
                0,
                new Parameter("location", Domain.FINITE),
                new Parameter("scale", Domain.POSITIVE_OR_INFINITE),
                new Parameter("shape", Domain.FINITE));
    }

    @Override
    void standardLogDensity(Terms sum, Node z, Node[] p) {
        sum.add(Special.LOG_PHI.of(p[2].times(z)).plus(LOG_TWO));
        sum.add(z.square().times(-0.5));
        sum.add(-LOG_SQRT_TWO_PI);
    }

    @Override
    Node standardLogCdf(Node z, Node[] p) {
        return Special.LOG_SKEW_NORMAL_CDF.of(z, p[2]);
    }

    @Override
    Node standardLogCcdf(Node z, Node[] p) {
        return Special.LOG_SKEW_NORMAL_CDF.of(z.negate(), p[2].negate());
    }

    @Override
    Node standardDraw(Builder builder, Node[] p) {
        Node z = StandardDraws.normal(builder);
        return Node.select(StandardDraws.normal(builder).lt(p[2].times(z)), z, z.negate());
    }
}
