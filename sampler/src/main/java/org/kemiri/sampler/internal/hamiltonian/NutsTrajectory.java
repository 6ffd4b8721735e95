package org.kemiri.sampler.internal.hamiltonian;

import org.kemiri.sampler.internal.Vectors;

/**
 * The no-U-turn sampler with multinomial sampling (Betancourt 2017, appendix A), built without recursion or copying.
 *
 * <p>A span is a run of 2^k consecutive points, known by its two ends. The spans that wait for a neighbour form a
 * stack, with the old trajectory at the bottom. Points come from a pool, and a bit mask says which are still needed.
 */
public final class NutsTrajectory extends Trajectory {
    /** Two ends for each span, the draw, the candidate and a new point must fit in a 64-bit mask. */
    public static final int DEEPEST = 30;

    // Integration times under a fitted metric.
    static final double SOONEST_TURN = 1;
    static final double SOONEST_CIRCLE = 2.4;

    private final int maxDepth;
    private final int dimension;
    private final double[] distance;
    private final Point[] pool;
    private int pooled;

    private final int[] first;
    private final int[] last;
    /** For each level of the stack, the points that end a span at that level or below. */
    private final long[] held;

    private final Lottery lottery;
    private Bulk bulk = Bulk.EMPTY;
    private int draw;
    private double startEnergy;

    public NutsTrajectory(Dynamics dynamics, int dimension, int maxDepth) {
        super(dynamics);
        this.dimension = dimension;
        this.maxDepth = maxDepth;
        distance = new double[dimension];
        lottery = new Lottery(dynamics.rng);
        pool = new Point[2 * maxDepth + 4];
        first = new int[maxDepth + 2];
        last = new int[maxDepth + 2];
        held = new long[maxDepth + 2];
        draw = unused(0);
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
    public void run(double stepSize, double nominalStepSize, int depthLimit, Bulk bulk) {
        this.bulk = bulk;
        grow(stepSize, dynamics.rng.nextLong(), Math.min(depthLimit, maxDepth));
    }

    /** Doubles the trajectory through the current point, forwards at depth j if bit j of {@code directions} is set. */
    void grow(double stepSize, long directions, int depthLimit) {
        startEnergy = pool[draw].energy();
        lottery.open(draw);
        depth = 0;
        steps = 0;
        rough = false;
        divergent = false;
        int earliest = draw;
        int latest = draw;
        boolean turned = false;
        while (!turned && depth < depthLimit) {
            boolean forwards = (directions >>> depth & 1) != 0;
            double step = forwards ? stepSize : -stepSize;
            first[0] = forwards ? earliest : latest;
            last[0] = forwards ? latest : earliest;
            held[0] = 1L << earliest | 1L << latest;
            if (!buildNewHalf(step)) {
                break;
            }
            lottery.keepDoubling();
            turned = joinTurns(0, 1 << depth, step);
            earliest = forwards ? earliest : last[1];
            latest = forwards ? last[1] : latest;
            depth++;
        }
        draw = lottery.draw();
        moved = lottery.moved;
    }

    @Override
    public double acceptStat() {
        return lottery.acceptSum / steps;
    }

    @Override
    public double symmetricAcceptStat() {
        return lottery.symmetricAcceptSum / steps;
    }

    /** Leaves the new half as span 1. Returns false if it diverges or turns, and so must be discarded. */
    private boolean buildNewHalf(double step) {
        int top = 0;
        for (int i = 0, length = 1 << depth; i < length; i++) {
            int next = unused(held[top] | lottery.held());
            dynamics.leapfrog(pool[last[top]], pool[next], step);
            steps++;
            double energyError = dynamics.energyError(pool[next], startEnergy);
            if (diverges(energyError)) {
                divergent = true;
                return false;
            }
            lottery.enter(next, energyError, !bulk.contains(pool[next], dynamics.metric()));
            top++;
            first[top] = next;
            last[top] = next;
            // Each trailing 1 bit of i completes a span.
            for (int size = 1; (i & size) != 0; size <<= 1) {
                top--;
                if (joinTurns(top, size, step)) {
                    return false;
                }
                last[top] = next;
            }
            held[top] = held[top - 1] | 1L << first[top] | 1L << next;
        }
        return true;
    }

    /**
     * Tests the join of spans {@code a} and {@code a + 1}, each of {@code size} points. The two extra tests, of each
     * span with the nearest point of the other, see a trajectory that has come full circle.
     */
    private boolean joinTurns(int a, int size, double step) {
        double time = 2.0 * size * Math.abs(step);
        if (time < shortestTime || (metricFitted && size == 1 && time < SOONEST_TURN)) {
            return false;
        }
        boolean mayCircle = size > 1 && !(metricFitted && time < SOONEST_CIRCLE);
        return turns(first[a], last[a + 1], (2.0 * size - 1) * step)
                || (mayCircle
                        && (turns(first[a], first[a + 1], size * step) || turns(last[a], last[a + 1], size * step)));
    }

    /** Whether either end has stopped moving away from the other. {@code time} is negative backwards. */
    private boolean turns(int from, int to, double time) {
        double[] start = pool[from].position, end = pool[to].position;
        double[] startMomentum = pool[from].momentum, endMomentum = pool[to].momentum;
        double atStart = 0, atEnd = 0;
        if (Vectors.isShort(start)) {
            for (int i = 0; i < start.length; i++) {
                atStart += (end[i] - start[i]) * startMomentum[i];
                atEnd += (end[i] - start[i]) * endMomentum[i];
            }
        } else {
            Vectors.addScaled(distance, end, -1, start);
            atStart = Vectors.dot(distance, startMomentum);
            atEnd = Vectors.dot(distance, endMomentum);
        }
        double bar = slack * time * time * 2;
        boolean parting =
                atStart * time > bar * pool[from].kineticEnergy && atEnd * time > bar * pool[to].kineticEnergy;
        return !parting
                && !(escapeBar < Double.POSITIVE_INFINITY
                        && escape(pool[from], pool[to]) * Math.signum(time) > escapeBar);
    }

    /**
     * How fast the ends part along the share of their distance that the metric's normal does not explain. On that
     * normal x + S g is constant. Without this, a path that has found a wide tail or crossed to another mode is cut
     * short by the other coordinates' U-turn.
     */
    private static double escape(Point from, Point to) {
        double sum = 0;
        for (int i = 0; i < from.position.length; i++) {
            double unexplained = to.position[i] - from.position[i] + to.acceleration[i] - from.acceleration[i];
            sum += unexplained * (from.momentum[i] + to.momentum[i]);
        }
        return sum;
    }

    private int unused(long needed) {
        int index = Long.numberOfTrailingZeros(~needed);
        if (index == pooled) {
            pool[pooled++] = new Point(dimension);
        }
        return index;
    }
}
