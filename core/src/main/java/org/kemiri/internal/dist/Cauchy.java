package org.kemiri.internal.dist;

import static org.kemiri.internal.math.Elementary.LOG_PI;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;

public final class Cauchy extends LocationScale {
    public Cauchy() {
        super("cauchy", Domain.NUMBER, Domain.POSITIVE);
    }

    @Override
    void standardLogDensity(Terms sum, Node z, Node[] p) {
        sum.add(Stable.log1pSquare(z).negate());
        sum.add(-LOG_PI);
    }

    @Override
    Node standardLogCdf(Node z, Node[] p) {
        Node size = Node.select(z.lt(0), z.negate(), z);
        // Far out the angle is 1 / size, and its own derivative would underflow.
        Node thin = Node.select(
                        size.gt(1e9),
                        size.log().negate(),
                        Special.ATAN2.of(ONE, size).log())
                .minus(LOG_PI);
        return Node.select(z.lt(0), thin, Stable.log1mExp(thin));
    }

    @Override
    Node standardDraw(Builder builder, Node[] p) {
        return Special.TAN.of(StandardDraws.uniform(builder).minus(0.5).times(Math.PI));
    }
}
