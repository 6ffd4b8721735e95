package org.kemiri.sampler.internal.hamiltonian;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kemiri.sampler.parts.StoppingRule;

/**
 * The no-U-turn sampler with multinomial sampling (Betancourt 2017, appendix A).
 *
 * <p>Points are never copied. They are known by their place in a pool, and a bit mask says which are still needed.
 */
public final class NutsTrajectory extends Trajectory {
    /** Two ends for each level of the tree, the draw, the candidate and a new point must fit in a 64-bit mask. */
    public static final int DEEPEST = 30;

    private static final int DISCARDED = -1;

    private final int maxDepth;
    private final int dimension;
    private final StoppingRule rule;
    private final @Nullable Refinement refinement;
    private final Lottery lottery;
    private final Point[] pool;
    private int pooled;
    private int draw;

    // Of the trajectory that is growing.
    private Bulk bulk = Bulk.EMPTY;
    private double startEnergy;
    private double step;
    /** The point that the latest step reached. */
    private int tip;

    public NutsTrajectory(
            Dynamics dynamics, int dimension, int maxDepth, StoppingRule rule, @Nullable Refinement refinement) {
        super(dynamics);
        this.dimension = dimension;
        this.maxDepth = maxDepth;
        this.rule = rule;
        this.refinement = refinement;
        lottery = new Lottery(dynamics.rng);
        pool = new Point[2 * maxDepth + 4];
        draw = unused(0);
    }

    @Override
    public void run(double stepSize, double nominalStepSize, int depthLimit, Bulk bulk) {
        this.bulk = bulk;
        grow(stepSize, dynamics.rng.nextLong(), Math.min(depthLimit, maxDepth));
    }

    /** Doubles the trajectory through the current point, forwards at depth j if bit j of {@code directions} is set. */
    void grow(double stepSize, long directions, int depthLimit) {
        startEnergy = pool[draw].energy();
        lottery.open(draw);
        steps = 0;
        rough = false;
        divergent = false;
        int earliest = draw, latest = draw;
        boolean stopped = false;
        for (depth = 0; !stopped && depth < depthLimit; depth++) {
            boolean forwards = (directions >>> depth & 1) != 0;
            step = forwards ? stepSize : -stepSize;
            int far = forwards ? earliest : latest, near = forwards ? latest : earliest;
            tip = near;
            int first = buildTree(depth, bit(far) | bit(near));
            if (first == DISCARDED) {
                break;
            }
            lottery.keepDoubling();
            stopped = joinStops(far, near, first, tip, depth);
            earliest = forwards ? earliest : tip;
            latest = forwards ? tip : latest;
        }
        draw = lottery.draw();
        moved = lottery.moved;
    }

    /** Takes 2^height steps from the tip, and returns the first point. A tree that stops or diverges is discarded. */
    private int buildTree(int height, long held) {
        if (height == 0) {
            return takeStep(held) ? tip : DISCARDED;
        }
        int first = buildTree(height - 1, held);
        if (first == DISCARDED) {
            return DISCARDED;
        }
        int middle = tip;
        int next = buildTree(height - 1, held | bit(first) | bit(middle));
        return next == DISCARDED || joinStops(first, middle, next, tip, height - 1) ? DISCARDED : first;
    }

    private boolean takeStep(long held) {
        Point from = pool[tip];
        tip = unused(held | lottery.held());
        Point to = pool[tip];
        dynamics.step(from, to, step);
        steps++;
        boolean split = refinement != null && !refinement.tolerates(from, to);
        if (split && !Objects.requireNonNull(refinement).retake(from, to, step)) {
            return false;
        }
        double energyError = dynamics.energyError(to, startEnergy);
        if (diverges(energyError)) {
            divergent = true;
            wall = Double.isFinite(to.logDensity) ? null : to;
            return false;
        }
        lottery.enter(tip, energyError, split, !bulk.contains(to, dynamics.metric()));
        return true;
    }

    /**
     * Tests the join of two trees of 2^height points, from a to b and from c to d. The two extra tests, of each tree with
     * the nearest point of the other, see a trajectory that has come full circle.
     */
    private boolean joinStops(int a, int b, int c, int d, int height) {
        double size = 1 << height;
        return stops(a, d, 2 * size - 1) || (height > 0 && (stops(a, c, size) || stops(b, d, size)));
    }

    private boolean stops(int from, int to, double length) {
        return step > 0
                ? rule.stops(pool[from], pool[to], length * step)
                : rule.stops(pool[to], pool[from], -length * step);
    }

    private int unused(long needed) {
        int index = Long.numberOfTrailingZeros(~needed);
        if (index == pooled) {
            pool[pooled++] = new Point(dimension);
        }
        return index;
    }

    private static long bit(int point) {
        return 1L << point;
    }

    @Override
    public Point current() {
        return pool[draw];
    }

    @Override
    void setCurrent(Point point) {
        pool[draw] = point;
    }

    @Override
    public boolean saturated() {
        return depth == maxDepth;
    }

    public int mostSteps() {
        return (1 << maxDepth) - 1;
    }

    @Override
    public double acceptStat() {
        return lottery.acceptSum / steps;
    }

    @Override
    public double symmetricAcceptStat() {
        return lottery.symmetricAcceptSum / steps;
    }
}
