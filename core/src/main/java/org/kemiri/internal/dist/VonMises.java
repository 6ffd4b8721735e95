package org.kemiri.internal.dist;

import static org.kemiri.internal.math.Elementary.LOG_SQRT_TWO_PI;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;
import org.kemiri.internal.ir.StaticMethod;
import org.kemiri.internal.math.Variates;

/** The density is periodic. The distribution function runs from -pi to pi, wherever the location lies. */
public final class VonMises extends Family {
    private static final StaticMethod DRAW = StaticMethod.of(Variates.class, "vonMises");

    public VonMises() {
        super(
                "von_mises",
                Domain.FINITE,
                new Parameter("location", Domain.FINITE),
                new Parameter("concentration", Domain.NON_NEGATIVE));
    }

    @Override
    public boolean isPeriodic() {
        return true;
    }

    @Override
    Node lower(Node[] p) {
        return Node.of(-Math.PI);
    }

    @Override
    Node upper(Node[] p) {
        return Node.of(Math.PI);
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        // exp(concentration) is taken out of both the exponential and the Bessel function.
        sum.add(Special.SIN.of(y.minus(p[0]).times(0.5)).square().times(p[1]).times(-2));
        sum.keep(Special.LOG_SCALED_BESSEL_I.of(ZERO, p[1]).negate());
        sum.includes(Special.LOG_BESSEL_I.of(ZERO, p[1]).negate());
        sum.add(-2 * LOG_SQRT_TWO_PI);
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return Stable.tail(logArc(lower(p), y, p), logArc(y, upper(p), p));
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return Stable.tail(logArc(y, upper(p), p), logArc(lower(p), y, p));
    }

    private static Node logArc(Node from, Node to, Node[] p) {
        return Special.LOG_VON_MISES_ARC.of(from.minus(p[0]), to.minus(p[0]), p[1]);
    }

    @Override
    Node draw(Builder builder, Node[] p) {
        return Special.WRAP_ANGLE.of(builder.random(DRAW, p[1]).plus(p[0]));
    }

    /** Within pi of the location modulo 2 pi. */
    @Override
    Node report(Node draw, Node[] p) {
        Node centre = p[0].minus(p[0].div(2 * Math.PI).floor().times(2 * Math.PI));
        return Special.WRAP_ANGLE.of(draw.minus(p[0])).plus(centre);
    }
}
