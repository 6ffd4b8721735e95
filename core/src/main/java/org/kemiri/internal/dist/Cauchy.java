package org.kemiri.internal.dist;

import static org.kemiri.internal.math.Elementary.LOG_PI;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;

final class Cauchy extends LocationScale {
    Cauchy() {
        super("cauchy", Domain.NUMBER, Domain.POSITIVE);
    }

    @Override
    void standardLogDensity(Terms sum, Node z, Node[] p) {
        sum.add(Stable.log1pSquare(z).negate());
        sum.add(-LOG_PI);
    }

    @Override
    Node standardLogCdf(Node z, Node[] p) {
        // Far out the angle is 1 / |z|, and its own derivative would underflow.
        Node logAngle = Node.select(
                z.lt(-1e9),
                z.negate().log().negate(),
                Special.ATAN2.of(ONE, z.negate()).log());
        return Node.select(
                z.lt(0),
                logAngle.minus(LOG_PI),
                Special.ATAN2.of(ONE, z).div(-Math.PI).log1p());
    }

    @Override
    Node standardDraw(Builder builder, Node[] p) {
        return Special.TAN.of(Draws.uniform(builder).minus(0.5).times(Math.PI));
    }
}
