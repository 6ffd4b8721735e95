package org.kemiri.sampler.internal.adapt;

import java.util.Arrays;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.kemiri.LogDensity;
import org.kemiri.ModelException;
import org.kemiri.sampler.internal.hamiltonian.Bulk;
import org.kemiri.sampler.internal.hamiltonian.Dynamics;
import org.kemiri.sampler.internal.hamiltonian.Metric;
import org.kemiri.sampler.internal.hamiltonian.NutsTrajectory;
import org.kemiri.sampler.internal.hamiltonian.Point;
import org.kemiri.sampler.internal.hamiltonian.QuarterTurn;
import org.kemiri.sampler.internal.hamiltonian.Trajectory;
import org.kemiri.sampler.internal.optimize.Iterate;

/** One chain of NUTS or HMC: a trajectory, the step size and metric that it runs with, and a tuner that sets them. */
public abstract class TunedChain {
    private static final double SMALLEST_STEP = 1e-200;
    private static final double LARGEST_STEP = 1e7;
    private static final double SMALL_STEP = 0.35;

    final Trajectory trajectory;
    final QuarterTurns quarterTurns;
    final QuarterTurn turn;
    // What the latest iteration did: one or both.
    boolean ranTrajectory;
    boolean tookTurn;

    private final LogDensity density;
    private final Dynamics dynamics;
    private final RandomGenerator rng;
    private final double jitter;
    /** Dropped when sampling starts, with the draws that it holds. */
    private @Nullable Tuner tuner;

    private int extraWarmup;
    protected double nominalStepSize;
    double smallStepRate;
    private double usedStepSize;

    protected TunedChain(
            TunerSettings settings,
            LogDensity density,
            RandomGenerator rng,
            int dimension,
            Metric metric,
            Function<Dynamics, Trajectory> trajectories) {
        this.density = density;
        this.rng = rng;
        jitter = settings.jitter;
        nominalStepSize = settings.stepSize;
        dynamics = new Dynamics(density, metric, rng);
        trajectory = trajectories.apply(dynamics);
        quarterTurns =
                new QuarterTurns(settings, dimension, trajectory instanceof NutsTrajectory nuts ? nuts.mostSteps() : 0);
        // A large model takes no turns, and so needs no room for one.
        turn = new QuarterTurn(dynamics, quarterTurns.arePossible() ? dimension : 0);
    }

    protected final void start(double[] position, double logDensity, double[] gradient, @Nullable Tuner tuner) {
        Point start = trajectory.current();
        System.arraycopy(position, 0, start.position, 0, start.position.length);
        System.arraycopy(gradient, 0, start.gradient, 0, start.gradient.length);
        start.logDensity = logDensity;
        setMetric(dynamics.metric());
        this.tuner = tuner;
    }

    public void step() {
        tuner = null;
        boolean small = smallStepRate > 0 && rng.nextDouble() < smallStepRate;
        run(small ? SMALL_STEP * nominalStepSize : nominalStepSize, NutsTrajectory.DEEPEST);
    }

    public void warmUp() {
        if (tuner == null) {
            step();
        } else {
            extraWarmup += tuner.iterate(this);
        }
    }

    void transition(int depthLimit, double temperature) {
        dynamics.setTemperature(temperature);
        run(nominalStepSize, depthLimit);
        dynamics.setTemperature(1);
    }

    /**
     * Warm-up cannot have seen a rare tail or a minor mode, and a quarter turn would not cross one. So each turn comes
     * after the offer of a trajectory, which is taken up if its momentum heads for a tail in any direction.
     */
    private void run(double stepSize, int depthLimit) {
        int turnSteps = quarterTurns.next(rng);
        tookTurn = turnSteps > 0;
        Bulk leftToTurns = tookTurn ? quarterTurns.bulk() : Bulk.EMPTY;
        ranTrajectory = dynamics.drawMomentum(trajectory.current(), leftToTurns);
        if (ranTrajectory) {
            usedStepSize = jitter == 0 ? stepSize : stepSize * (1 + jitter * (2 * rng.nextDouble() - 1));
            trajectory.run(usedStepSize, nominalStepSize, depthLimit, leftToTurns);
        }
        if (tookTurn) {
            usedStepSize = Math.PI / 2 / turnSteps;
            turn.run(trajectory, turnSteps, leftToTurns.centre());
        }
    }

    /** The chain's state, if the latest iteration changed it. */
    @Nullable
    Point newPoint() {
        return (tookTurn && turn.moved()) || (ranTrajectory && trajectory.moved()) ? trajectory.current() : null;
    }

    /** Moves a start that is far out to the edge of the posterior. */
    void approach() {
        Point point = trajectory.current();
        Iterate start = new Iterate(point.position, point.logDensity, point.gradient);
        double[] near = Approach.from(start, density).position();
        if (!Arrays.equals(near, point.position)) {
            moveTo(near);
        }
    }

    protected final Metric metric() {
        return dynamics.metric();
    }

    void setMetric(Metric metric) {
        dynamics.setMetric(metric, trajectory.current());
    }

    /** Doubles or halves the step size to find the largest at which a single step is accepted with probability 0.8. */
    void searchStepSize() {
        Point start = trajectory.current();
        Point end = new Point(start.position.length);
        double reportedEnergy = start.energy();
        boolean growing = isAccurate(start, end);
        do {
            nominalStepSize *= growing ? 2 : 0.5;
            if (nominalStepSize > LARGEST_STEP) {
                throw new ModelException("the posterior is improper: the density stays flat however far the sampler"
                        + " steps. Give every parameter a proper prior");
            }
            if (nominalStepSize < SMALLEST_STEP) {
                throw new ModelException("no step is small enough to follow the density. Is it discontinuous at the"
                        + " starting point, or is its gradient wrong?");
            }
        } while (isAccurate(start, end) == growing);
        nominalStepSize *= growing ? 0.5 : 1;
        start.restoreEnergy(reportedEnergy);
    }

    private boolean isAccurate(Point start, Point end) {
        dynamics.drawMomentum(start);
        dynamics.leapfrog(start, end, nominalStepSize);
        return start.energy() - end.energy() > Math.log(0.8);
    }

    public int extraWarmup() {
        return extraWarmup;
    }

    public double[] position() {
        return trajectory.current().position;
    }

    public void moveTo(double[] position) {
        Point point = trajectory.current();
        System.arraycopy(position, 0, point.position, 0, point.position.length);
        dynamics.evaluate(point);
    }

    public double logDensity() {
        return trajectory.current().logDensity;
    }

    public double acceptStat() {
        return tookTurn ? turn.acceptStat() : trajectory.acceptStat();
    }

    public double stepSize() {
        return usedStepSize;
    }

    public int treeDepth() {
        return ranTrajectory ? trajectory.depth() : 0;
    }

    /** A turn counts unless its step is much the longer: that may overshoot where the trajectories are sound. */
    public boolean divergent() {
        return (ranTrajectory && trajectory.divergent())
                || (tookTurn && turn.divergent() && usedStepSize < 1.5 * nominalStepSize);
    }

    public boolean saturated() {
        return ranTrajectory && trajectory.saturated();
    }

    public double energy() {
        return trajectory.current().energy();
    }
}
