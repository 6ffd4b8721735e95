package org.kemiri.sampler.internal.adapt;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.kemiri.LogDensity;
import org.kemiri.ModelException;
import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.internal.hamiltonian.Bulk;
import org.kemiri.sampler.internal.hamiltonian.Dynamics;
import org.kemiri.sampler.internal.hamiltonian.Leap;
import org.kemiri.sampler.internal.hamiltonian.NutsTrajectory;
import org.kemiri.sampler.internal.hamiltonian.Point;
import org.kemiri.sampler.internal.hamiltonian.QuarterTurn;
import org.kemiri.sampler.internal.hamiltonian.Refinement;
import org.kemiri.sampler.internal.hamiltonian.Trajectory;
import org.kemiri.sampler.internal.hamiltonian.UTurn;
import org.kemiri.sampler.internal.map.MappedDensity;
import org.kemiri.sampler.internal.map.Maps;
import org.kemiri.sampler.parts.CoordinateMap;
import org.kemiri.sampler.parts.Metric;
import org.kemiri.sampler.parts.StoppingRule;
import org.kemiri.sampler.parts.Tunable;
import org.kemiri.sampler.parts.Tuner;

/** One chain of NUTS or HMC: its moves, the settings that they run with, and a tuner that sets those. */
public abstract class TunedChain implements Tunable {
    private static final double SMALLEST_STEP = 1e-200;
    private static final double LARGEST_STEP = 1e7;

    /** Makes the trajectory of a chain. */
    public interface Trajectories {
        Trajectory of(Dynamics dynamics, StoppingRule rule, @Nullable Refinement refinement);
    }

    final MappedDensity density;
    final Trajectory trajectory;
    final UTurn uTurn;
    final QuarterTurns quarterTurns;
    final QuarterTurn turn;
    final RandomGenerator rng;

    /** What warm-up has done beyond setting the step size and the metric, for the summary. */
    final List<String> measures = new ArrayList<>();

    final Dynamics dynamics;
    private final double jitter;

    /** Dropped when sampling starts, with the draws that it holds. */
    private @Nullable Tuner tuner;

    private int extraWarmup;
    double nominalStepSize;

    @Nullable
    Leap leap;

    /** The transitions in each iteration after warm-up. */
    int repeats = 1;

    // What the latest transition did: one or both.
    boolean ranTrajectory;
    boolean tookTurn;

    private double usedStepSize;
    private boolean divergent;

    // The state in the target's terms, if it has been asked for since it changed.
    private final double[] position;
    private double logDeterminant;
    private boolean known;

    // The last settings that suited the target's own coordinates.
    private Metric plainMetric;
    private double plainStepSize;

    protected TunedChain(
            TunerSettings settings,
            LogDensity target,
            RandomGenerator rng,
            int dimension,
            Metric metric,
            Trajectories trajectories) {
        this.rng = rng;
        density = new MappedDensity(target, dimension);
        position = new double[dimension];
        jitter = settings.jitter;
        nominalStepSize = settings.stepSize;
        plainMetric = metric;
        dynamics = new Dynamics(density, metric, rng);
        if (settings.integrator != null) {
            dynamics.setIntegrator(settings.integrator);
        }
        uTurn = new UTurn(dimension);
        Refinement refinement = settings.refines()
                ? new Refinement(
                        dynamics, dimension, Policy.STEP_TOLERANCE, Policy.MOST_HALVINGS, Policy.HALVINGS_AT_WALL)
                : null;
        trajectory = trajectories.of(dynamics, uTurn, refinement);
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
        boolean any = false;
        for (int i = 0; i < repeats; i++) {
            transition();
            any |= divergent;
        }
        divergent = any;
    }

    public void warmUp() {
        if (tuner == null) {
            step();
        } else {
            extraWarmup += tuner.iterate();
        }
    }

    @Override
    public double transition() {
        run(NutsTrajectory.DEEPEST, true);
        return acceptStat();
    }

    /** A transition that, if it takes a quarter turn, offers no trajectory. It is exact, but slow to find a tail. */
    void coast() {
        run(NutsTrajectory.DEEPEST, false);
    }

    void transition(int depthLimit, double temperature) {
        dynamics.setTemperature(temperature);
        run(depthLimit, true);
        dynamics.setTemperature(1);
    }

    /**
     * Warm-up cannot have seen a rare tail or a minor mode, and a quarter turn would not cross one. So each turn comes
     * after the offer of a trajectory, which is taken up if its momentum heads for a tail in any direction.
     */
    private void run(int depthLimit, boolean seeksTails) {
        known = false;
        int turnSteps = quarterTurns.next(rng);
        tookTurn = turnSteps > 0;
        Bulk leftToTurns = tookTurn ? quarterTurns.bulk() : Bulk.EMPTY;
        ranTrajectory = (seeksTails || !tookTurn) && dynamics.drawMomentum(trajectory.current(), leftToTurns);
        if (ranTrajectory) {
            usedStepSize = nominalStepSize * (jitter == 0 ? 1 : 1 + jitter * (2 * rng.nextDouble() - 1));
            trajectory.run(usedStepSize, nominalStepSize, depthLimit, leftToTurns);
        }
        if (tookTurn) {
            usedStepSize = Math.PI / 2 / turnSteps;
            turn.run(trajectory, turnSteps, leftToTurns.centre());
        }
        if (leap != null) {
            leap.run(trajectory);
        }
        // A turn that overshoots is only rejected: NUTS goes there instead, with shorter steps.
        divergent = ranTrajectory && trajectory.divergent();
    }

    /** The chain's state, if the latest transition changed it. */
    @Nullable
    Point newPoint() {
        return (leap != null && leap.moved()) || (tookTurn && turn.moved()) || (ranTrajectory && trajectory.moved())
                ? trajectory.current()
                : null;
    }

    @Override
    public Point state() {
        return trajectory.current();
    }

    @Override
    public double nominalStepSize() {
        return nominalStepSize;
    }

    @Override
    public void setStepSize(double stepSize) {
        nominalStepSize = Require.positive(stepSize, "the step size");
    }

    final Metric metric() {
        return dynamics.metric();
    }

    @Override
    public void setMetric(Metric metric) {
        dynamics.setMetric(metric, state());
    }

    @Override
    public void changeCoordinates(CoordinateMap map) {
        plainMetric = plainMetric();
        plainStepSize = plainStepSize();
        density.change(map);
        state().logDensity += Maps.carry(map, state().position, state().gradient);
        setMetric(metric());
        known = false;
    }

    /** A metric that suits the target's own coordinates, whichever the chain now moves in. */
    protected final Metric plainMetric() {
        return density.isUnmapped() ? metric() : plainMetric;
    }

    protected final double plainStepSize() {
        return density.isUnmapped() ? nominalStepSize : plainStepSize;
    }

    @Override
    public void searchStepSize() {
        Point start = state();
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
        dynamics.step(start, end, nominalStepSize);
        return start.energy() - end.energy() > Math.log(0.8);
    }

    public int extraWarmup() {
        return extraWarmup;
    }

    public List<String> measures() {
        return List.copyOf(measures);
    }

    public double[] position() {
        if (density.isUnmapped()) {
            return state().position;
        }
        if (!known) {
            System.arraycopy(state().position, 0, position, 0, position.length);
            logDeterminant = density.toTarget(position);
            known = true;
        }
        return position;
    }

    public double logDensity() {
        position();
        return state().logDensity - logDeterminant;
    }

    public void moveTo(double[] position) {
        System.arraycopy(position, 0, state().position, 0, this.position.length);
        density.fromTarget(state().position);
        dynamics.evaluate(state());
        known = false;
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

    public boolean divergent() {
        return divergent;
    }

    public Optional<double[]> wall() {
        Point wall = ranTrajectory ? trajectory.wall() : null;
        if (wall == null) {
            return Optional.empty();
        }
        double[] point = wall.position.clone();
        density.toTarget(point);
        return Optional.of(point);
    }

    public boolean saturated() {
        return ranTrajectory && trajectory.saturated();
    }

    public double energy() {
        return state().energy();
    }
}
