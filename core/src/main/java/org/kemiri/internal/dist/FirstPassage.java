package org.kemiri.internal.dist;

import java.util.function.IntFunction;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.math.Elementary;

/**
 * The time at which a Wiener process first meets its upper boundary, if it has not met the lower one before. The series are
 * those of Navarro and Fuss (2009) and Blurton and others (2012), for boundaries 1 apart: images at short times, and sines
 * at long ones. Each has enough terms to be exact to rounding on its side of the switch.
 *
 * @param gap the start's distance from the upper boundary, as a share of the separation
 * @param bias one minus that, which is given too so that neither loses digits near 0
 */
public record FirstPassage(Node separation, Node gap, Node bias, Node drift) {
    private static final double PI_SQUARED = Math.PI * Math.PI;

    /** A difference that is less than this share of its terms has lost too many digits. */
    private static final double CANCELLED = 1e-4;

    public static FirstPassage of(Node separation, Node bias, Node drift) {
        return new FirstPassage(separation, bias.oneMinus(), bias, drift);
    }

    /** @param driftSd that of a drift which is normal from trial to trial */
    public Node logDensity(Node time, Node driftSd) {
        Node miss = gap.times(separation).minus(drift.times(time));
        Node excess = driftSd.isConstant(0) ? driftSd : driftSd.square().times(time);
        return logImages(scaled(time))
                .minus(miss.square()
                        .div(time.times(excess.plus(1)))
                        .plus(excess.log1p())
                        .times(0.5))
                .minus(time.log().times(1.5))
                .plus(separation.log().minus(Elementary.LOG_SQRT_TWO_PI));
    }

    /** The log of the gap times the chance that a path which first meets the upper boundary now has missed the lower one. */
    private Node logImages(Node u) {
        // Images cancel in pairs about the nearer boundary, so each pair is taken together.
        Node isNear = gap.le(0.5);
        Node offset = Node.select(isNear, gap, bias);
        Node rate = u.reciprocal().times(-0.5);
        Node pairs = Node.of(0.0);
        for (int k = 2; k >= 0; k--) {
            Node centre = Node.select(isNear, Node.of(2.0 * k + 2), Node.of(2.0 * k + 1));
            Node beyond = Node.select(isNear, centre.minus(gap.times(2)), Node.of(2.0 * k));
            Node fall = centre.times(offset).times(4).times(rate).expm1();
            Node decay = beyond.times(beyond.plus(gap.times(2))).times(rate).exp();
            pairs = pairs.plus(decay.times(fall.times(centre.plus(offset)).plus(offset.times(2))));
        }
        Node isShort = u.lt(0.35);
        Node sum = Node.select(
                isShort, Node.select(isNear, gap.plus(pairs), pairs.negate()), sines(u, 4, k -> Node.of((double) k)));
        Node factor = u.log()
                .times(1.5)
                .minus(gap.square().times(rate))
                .minus(u.times(PI_SQUARED / 2))
                .plus(Elementary.LOG_PI + Elementary.LOG_SQRT_TWO_PI);
        return sum.log().plus(Node.select(isShort, Node.of(0.0), factor));
    }

    /** The sum over k of {@code weight(k) sin(k pi gap) exp(-(k^2 - 1) pi^2 u / 2)}. */
    private Node sines(Node u, int terms, IntFunction<Node> weight) {
        Node twiceCosine = Special.COS.of(bias.times(Math.PI)).times(-2);
        Node q = u.times(-PI_SQUARED / 2).exp();
        Node step = q;
        Node power = Node.of(1.0);
        Node before = Node.of(0.0);
        Node sine = Special.SIN.of(Node.select(gap.le(0.5), gap, bias).times(Math.PI));
        Node sum = Node.of(0.0);
        for (int k = 1; k <= terms; k++) {
            sum = sum.plus(sine.times(weight.apply(k)).times(power));
            Node next = twiceCosine.times(sine).minus(before);
            before = sine;
            sine = next;
            step = step.times(q.square());
            power = power.times(step);
        }
        return sum;
    }

    /** The log probability of ever ending at the upper boundary. */
    Node logMass() {
        Node pull = pull();
        Node exact = pull.minus(pull.abs())
                .times(gap)
                .plus(Stable.log1mExp(pull.abs().times(bias).times(-2)))
                .minus(Stable.log1mExp(pull.abs().times(-2)));
        Node square = pull.square();
        Node bend = square.times(bias.square().plus(1))
                .div(30)
                .oneMinus()
                .times(square)
                .times(bias.plus(1))
                .div(6);
        return Node.select(pull.abs().lt(0.01), pull.minus(bend).times(gap).plus(bias.log()), exact);
    }

    /** The log probability of ending at the upper boundary by a positive time, or else after it. NaN where the series cancel. */
    public Node logTail(Builder builder, boolean lower, Node time) {
        Node u = scaled(time);
        return builder.choose(
                Type.REAL,
                u.lt(0.1),
                () -> lower ? logEarly(u) : rest(logEarly(u)),
                () -> lower ? rest(logLate(u)) : logLate(u));
    }

    private Node rest(Node logTail) {
        Node logShare = logTail.minus(logMass());
        return Node.select(logShare.lt(-CANCELLED), logMass().plus(Stable.log1mExp(logShare)), Node.of(Double.NaN));
    }

    private Node logEarly(Node u) {
        Node direct = logImageMass(u, Node.of(0.0));
        Node images = logImageMass(u, Node.of(2.0))
                .minus(direct)
                .exp()
                .minus(logImageMass(u, bias.times(2)).minus(direct).exp());
        return Node.select(images.gt(CANCELLED - 1), direct.plus(images.log1p()), Node.of(Double.NaN));
    }

    /** An inverse Gaussian distribution function, for an image this much further from the boundary than the start is. */
    private Node logImageMass(Node u, Node further) {
        Node distance = gap.plus(further);
        Node travelled = pull().times(u);
        return Stable.logSumExp(
                Special.LOG_PHI.of(travelled.minus(distance).div(u.sqrt())).minus(further.scale(pull())),
                Special.LOG_PHI
                        .of(travelled.plus(distance).div(u.sqrt()).negate())
                        .plus(distance.plus(gap).times(pull())));
    }

    private Node logLate(Node u) {
        Node square = pull().square();
        Node sum = sines(u, 9, k -> Node.of(2 * Math.PI * k).div(square.plus(k * k * PI_SQUARED)));
        return sum.log()
                .plus(pull().times(gap))
                .minus(square.plus(PI_SQUARED).times(u).times(0.5));
    }

    /**
     * A time, given that the upper boundary is met. It draws the inverse Gaussian time of a process with no lower boundary
     * (Michael, Schucany and Haas 1976) until a path misses that. The mean number of tries is at most 1 / bias.
     */
    public Node draw(Builder builder) {
        Variable time = builder.cell("time", Node.of(0.0));
        Variable again = builder.cell("again", Node.of(1));
        Node speed = pull().abs();
        builder.whileLoop(again, () -> {
            Node half = StandardDraws.normal(builder).square().times(0.5);
            Node reach = gap.times(speed);
            Node early = gap.square()
                    .div(reach.plus(half)
                            .plus(half.times(half.plus(reach.times(2))).sqrt()));
            Node isEarly = StandardDraws.uniform(builder)
                    .times(gap.plus(speed.times(early)))
                    .le(gap);
            Node u = Node.select(isEarly, early, gap.div(speed).square().div(early));
            builder.set(time, u.times(separation.square()));
            builder.set(again, StandardDraws.uniform(builder).times(gap).log().gt(logImages(u)));
        });
        return builder.get(time);
    }

    private Node scaled(Node time) {
        return time.times(separation.square().reciprocal());
    }

    /** The drift, for boundaries 1 apart. */
    private Node pull() {
        return drift.times(separation);
    }
}
