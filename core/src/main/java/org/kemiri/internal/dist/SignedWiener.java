package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;

/**
 * Both outcomes of a Wiener process as one number: the response time, negated if the lower boundary was met. Unlike the
 * density of one boundary, this has a total of 1, so a model that uses it can simulate itself.
 */
public final class SignedWiener extends Family {
    public SignedWiener() {
        super(
                "signed_wiener",
                Domain.FINITE,
                new Parameter("boundary separation", Domain.POSITIVE),
                new Parameter("non-decision time", Domain.NON_NEGATIVE),
                new Parameter("bias", Domain.OPEN_PROBABILITY),
                new Parameter("drift", Domain.FINITE));
    }

    @Override
    public boolean hasCdf() {
        return false;
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        Node time = y.abs().minus(p[1]);
        sum.add(towards(y.gt(0), p).logDensity(sum.within(time.gt(0), time, ONE), ZERO));
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        throw new IllegalStateException(this + " has no tails");
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return logCdf(y, p);
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        Node isUpper =
                StandardDraws.uniform(builder).log().lt(towards(Node.of(1), p).logMass());
        // A decision that is lost in rounding would have the density 0.
        Node time = towards(isUpper, p).draw(builder).max(p[1].times(0x1p-52)).plus(p[1]);
        return Node.select(isUpper, time, time.negate());
    }

    private static FirstPassage towards(Node isUpper, Node[] p) {
        Node gap = p[2].oneMinus();
        return new FirstPassage(
                p[0],
                Node.select(isUpper, gap, p[2]),
                Node.select(isUpper, p[2], gap),
                Node.select(isUpper, p[3], p[3].negate()));
    }
}
