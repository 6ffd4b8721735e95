package org.kemiri.internal.dist;

import static org.kemiri.internal.math.Elementary.LOG_TWO;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;

/** The sum of a normal and an exponential variate. */
public final class ExpModNormal extends Family {
    public ExpModNormal() {
        super(
                "exp_mod_normal",
                Domain.NUMBER,
                new Parameter("location", Domain.FINITE),
                new Parameter("scale", Domain.POSITIVE),
                new Parameter("rate", Domain.POSITIVE));
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        sum.add(logLag(y, p).plus(LOG_TWO));
        sum.add(p[2].log());
        sum.add(-LOG_TWO);
    }

    /** The log chance that the normal part is below y but the sum is not: exp(k^2 / 2 - kz) Phi(z - k). */
    private static Node logLag(Node y, Node[] p) {
        Node z = y.minus(p[0]).div(p[1]);
        Node k = p[1].times(p[2]);
        Node exponent = k.square().times(0.5).minus(y.minus(p[0]).times(p[2]));
        // Phi's smaller tail serves on both sides.
        Node below = z.lt(k);
        Node gap = Node.select(below, z.minus(k), k.minus(z));
        Node scaledTail = Special.LOG_SCALED_PHI.of(gap);
        Node tail = scaledTail.minus(gap.square().times(0.5)).exp();
        return Node.select(
                below,
                scaledTail.minus(z.square().times(0.5)),
                exponent.plus(tail.negate().log1p()));
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        Node z = y.minus(p[0]).div(p[1]);
        Node k = p[1].times(p[2]);
        // log Phi(z) - logLag is the change of the scaled log Phi from z - k to z: over a short way, a 2-point
        // integral.
        Node near = Special.LOG_SCALED_PHI_SLOPE.of(z.minus(k.times(0.5 - Math.sqrt(1 / 12.0))));
        Node far = Special.LOG_SCALED_PHI_SLOPE.of(z.minus(k.times(0.5 + Math.sqrt(1 / 12.0))));
        Node scaled = Special.LOG_SCALED_PHI.of(z).minus(Special.LOG_SCALED_PHI.of(z.minus(k)));
        Node direct = Node.select(z.lt(0), scaled, Special.LOG_PHI.of(z).minus(logLag(y, p)));
        Node change = Node.select(
                k.lt(z.negate().max(1).times(0.004)), near.plus(far).times(k).times(0.5), direct);
        return Special.LOG_PHI.of(z).plus(Stable.log1mExp(change.negate()));
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        Node z = y.minus(p[0]).div(p[1]);
        return Stable.tail(Stable.logSumExp(Special.LOG_PHI.of(z.negate()), logLag(y, p)), logCdf(y, p));
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return StandardDraws.normal(builder)
                .times(p[1])
                .plus(p[0])
                .plus(StandardDraws.exponential(builder).div(p[2]));
    }
}
