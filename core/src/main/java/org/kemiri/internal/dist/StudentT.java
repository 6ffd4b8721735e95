package org.kemiri.internal.dist;

import static org.kemiri.internal.math.Elementary.LOG_PI;
import static org.kemiri.internal.math.Elementary.LOG_SQRT_TWO_PI;
import static org.kemiri.internal.math.Elementary.LOG_TWO;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;

public final class StudentT extends LocationScale {
    /** From these degrees of freedom on, the exact formulas' derivatives in them are lost in cancellation. */
    private static final double MANY = 1e6;

    public StudentT() {
        super(
                "student_t",
                Domain.NUMBER,
                1,
                new Parameter("degrees of freedom", Domain.POSITIVE),
                new Parameter("location", Domain.FINITE),
                new Parameter("scale", Domain.POSITIVE));
    }

    @Override
    void standardLogDensity(Terms sum, Node z, Node[] p) {
        Node nu = p[0];
        sum.add(scaledLog(z, nu, 1).times(-0.5));
        sum.add(Special.LOG_RISING_EXCESS.of(nu.times(0.5), Node.of(0.5)).minus(0.5 * LOG_TWO));
        sum.add(-0.5 * LOG_PI);
    }

    /** (nu + shift) log(1 + z^2 / nu). */
    private static Node scaledLog(Node z, Node nu, double shift) {
        Node ratio = z.times(nu.sqrt().reciprocal());
        Node series = z.square().times(Node.of(shift).div(nu).plus(1)).times(shrinkage(z, nu));
        return Node.select(
                isAlmostNormal(z, nu), series, Stable.log1pSquare(ratio).times(nu.plus(shift)));
    }

    private static Node isAlmostNormal(Node z, Node nu) {
        return nu.gt(MANY).rarely().and(z.square().lt(nu.times(1 / MANY)));
    }

    /** log(1 + w) / w for a tiny w = z^2 / nu. */
    private static Node shrinkage(Node z, Node nu) {
        Node w = z.square().times(nu.reciprocal());
        return w.times(w.times(1 / 3.0).minus(0.5)).plus(1);
    }

    @Override
    Node standardLogCdf(Node z, Node[] p) {
        Node nu = p[0];
        Node logOdds = nu.log().minus(z.abs().log().times(2));
        Node thin =
                Special.LOG_INC_BETA.of(nu.times(0.5), Node.of(0.5), logOdds).minus(LOG_TWO);
        Node exact = Node.select(z.lt(0), thin, Stable.log1mExp(thin));
        // At 0 the log odds are infinite, so the slope comes from the density.
        Node central = z.times(peak(nu)).times(2).minus(LOG_TWO);
        // Wallace's normal approximation, whose error is of order 1 / nu^2.
        Node deviate =
                z.times(Node.of(0.5).div(nu).oneMinus().times(shrinkage(z, nu)).sqrt());
        return Node.select(
                isAlmostNormal(z, nu),
                Special.LOG_PHI.of(deviate),
                Node.select(z.abs().lt(1e-30), central, exact));
    }

    /** The standard density at 0. */
    private static Node peak(Node nu) {
        return Special.LOG_RISING_EXCESS
                .of(nu.times(0.5), Node.of(0.5))
                .minus(LOG_SQRT_TWO_PI)
                .exp();
    }

    /** Checks the probability and the family's arguments, and inverts the distribution function. */
    public static Node quantile(Builder builder, Node chance, List<Node> p) {
        Family family = Univariate.checked(builder, new StudentT(), p).family();
        Univariate.check(builder, family, new Parameter("probability", Domain.PROBABILITY), chance, null);
        Node nu = p.get(0);
        Node offset = chance.minus(0.5);
        Node tail = chance.min(chance.oneMinus());
        Node logOdds = Special.INV_LOG_INC_BETA.of(
                nu.times(0.5), Node.of(0.5), tail.times(2).log());
        Node exact = Node.select(
                tail.eq(0), INFINITY, nu.log().minus(logOdds).times(0.5).exp());
        // Wallace's approximation again, solved for the point.
        Node square = Special.INV_PHI.of(tail).square().div(Node.of(0.5).div(nu).oneMinus());
        Node size = Node.select(nu.gt(MANY), square.div(nu).expm1().times(nu).sqrt(), exact);
        Node z = Node.select(offset.eq(0), offset.div(peak(nu)), Node.select(offset.lt(0), size.negate(), size));
        return z.times(p.get(2)).plus(p.get(1));
    }

    @Override
    Node standardDraw(Builder builder, Node[] p) {
        Node half = p[0].times(0.5);
        return StandardDraws.normal(builder)
                .times(half.log()
                        .minus(StandardDraws.logGamma(builder, half))
                        .times(0.5)
                        .exp());
    }
}
