package org.kemiri.sampler;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.kemiri.LogDensity;
import org.kemiri.Target;
import org.kemiri.sampler.Optimum.Termination;
import org.kemiri.sampler.internal.CountingDensity;
import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.internal.Streams;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.optimize.Ascent;
import org.kemiri.sampler.internal.optimize.Iterate;
import org.kemiri.sampler.internal.optimize.LineSearch;
import org.kemiri.sampler.internal.optimize.SecondLook;

/**
 * Finds a mode by limited-memory BFGS. Immutable. For a mode on the parameters' own scale, give it a posterior
 * without its Jacobian.
 */
public final class Lbfgs {
    private static final Lbfgs DEFAULTS = new Lbfgs(new Tolerances(1e-12, 1e4, 1e-8, 1e3, 1e-8), 2000, 20, 1e-3);

    /**
     * The optimiser stops when any of these is met, and a fresh climb from there gains under 0.001 or {@code objective}.
     * 0 turns one off. They mean what CmdStan's do, so the relative ones are multiples of the machine epsilon.
     */
    public record Tolerances(
            double objective, double relativeObjective, double gradient, double relativeGradient, double parameter) {
        public Tolerances {
            for (double tolerance :
                    new double[] {objective, relativeObjective, gradient, relativeGradient, parameter}) {
                Require.nonNegative(tolerance, "a tolerance");
            }
        }
    }

    private final Tolerances tolerances;
    private final int maxIterations;
    private final int history;
    private final double firstStep;

    private Lbfgs(Tolerances tolerances, int maxIterations, int history, double firstStep) {
        this.tolerances = tolerances;
        this.maxIterations = Require.atLeast(0, maxIterations, "the number of iterations");
        this.history = Require.atLeast(1, history, "the history size");
        this.firstStep = Require.positive(firstStep, "the first step");
    }

    /** A longer history and a tighter relative gradient than {@link #stan}, which stops early on flat ridges. */
    public static Lbfgs defaults() {
        return DEFAULTS;
    }

    /** CmdStan's defaults. */
    public static Lbfgs stan() {
        return new Lbfgs(new Tolerances(1e-12, 1e4, 1e-8, 1e7, 1e-8), 2000, 5, 1e-3);
    }

    /** When a search counts as converged. */
    public Lbfgs withTolerances(Tolerances tolerances) {
        return new Lbfgs(tolerances, maxIterations, history, firstStep);
    }

    /** After how many iterations a search gives up. */
    public Lbfgs withMaxIterations(int maxIterations) {
        return new Lbfgs(tolerances, maxIterations, history, firstStep);
    }

    /** How many recent steps shape the estimate of curvature. */
    public Lbfgs withHistory(int history) {
        return new Lbfgs(tolerances, maxIterations, history, firstStep);
    }

    /** The first trial step as a multiple of the gradient: CmdStan's {@code init_alpha}. */
    public Lbfgs withFirstStep(double firstStep) {
        return new Lbfgs(tolerances, maxIterations, history, firstStep);
    }

    /**
     * Climbs from {@code starts} starting points, one after another.
     *
     * @throws InitializationException if one of them cannot be found
     */
    public ModeSearch search(Target target, Init init, int starts, long seed) {
        List<Optimum> ends = new ArrayList<>();
        for (int start = 1; start <= Require.atLeast(1, starts, "the number of starts"); start++) {
            ends.add(maximize(target, init, Streams.derive(seed, start)));
        }
        return compare(ends, new CountingDensity(target.newDensity()));
    }

    static ModeSearch compare(List<Optimum> ends, LogDensity density) {
        Optimum best = new ModeSearch(ends).best();
        return new ModeSearch(ends.stream()
                .map(end -> isOnTheWayTo(best, end, density) ? end.stalled() : end)
                .toList());
    }

    /** With no valley between them, the lower point is a plateau and no mode of its own. */
    private static boolean isOnTheWayTo(Optimum best, Optimum end, LogDensity density) {
        return end.isMode()
                && !ModeSearch.sameHeight(end, best)
                && !SecondLook.findsValley(density, Iterate.at(end.position(), density), best.position());
    }

    /** Climbs from one starting point, on the caller's thread. An interrupt throws a {@link java.util.concurrent.CancellationException}. */
    public Optimum maximize(Target target, Init init, long seed) {
        return maximize(target, init, seed, state -> {});
    }

    /** The same, showing {@code listener} the start and then the state after each iteration, the result last. */
    public Optimum maximize(Target target, Init init, long seed, Consumer<Optimum> listener) {
        CountingDensity density = new CountingDensity(target.newDensity());
        Climb climb = new Climb(density, init.find(target, density, 1, Streams.of(seed, 0)));
        Optimum state =
                climb.state(climb.gradientNorm == 0 ? climb.confirmed(Termination.GRADIENT) : climb.unfinished());
        listener.accept(state);
        while (state.termination() == Termination.RUNNING) {
            state = climb.state(climb.confirmed(climb.iterate()));
            listener.accept(state);
        }
        return state;
    }

    /** Shows {@code listener} the start and each step, until a tolerance is met. The end need not be a mode. */
    void trace(LogDensity density, Iterate start, Consumer<Ascent> listener) {
        Climb climb = new Climb(new CountingDensity(density), start);
        listener.accept(climb.ascent);
        for (boolean running = climb.gradientNorm > 0 && maxIterations > 0; running; ) {
            running = climb.iterate() == Termination.RUNNING;
            listener.accept(climb.ascent);
        }
    }

    int history() {
        return history;
    }

    int maxIterations() {
        return maxIterations;
    }

    private final class Climb {
        /** Past this, the exponential of a coordinate squared leaves the range of doubles. */
        private static final double FAR = 300;
        /** Down the neck of a funnel the curvature grows without limit, and so by more than this factor. */
        private static final double NARROWING = 1e7;

        private static final double PROBE_RISE = 0.01;

        /** A tenth of what counts as a different height. */
        private static final double NEGLIGIBLE_RISE = 0.001;
        /** A climb that stalls more often than this is on a density that has no top, or that doubles cannot resolve. */
        private static final int MOST_RESTARTS = 20;

        private final CountingDensity density;
        private Ascent ascent;
        private Iterate current;
        private int restarts;
        private double gradientNorm;
        private double leastCurvature = Double.POSITIVE_INFINITY;
        private double heightAtLeastCurvature;
        private boolean narrowed;
        private double stepNorm;
        private double stepLength;
        private int iterations;
        private boolean ranAway;

        Climb(CountingDensity density, Iterate start) {
            this.density = density;
            current = start;
            ascent = new Ascent(density, start, history, firstStep);
            gradientNorm = Vectors.norm(start.gradient());
        }

        /** Lets the climb stop only where a second look finds nothing higher. */
        Termination confirmed(Termination termination) {
            if (!termination.converged() && termination != Termination.LINE_SEARCH_FAILED) {
                return termination;
            }
            double margin = Math.max(Math.max(NEGLIGIBLE_RISE, tolerances.objective), SecondLook.rounding(current));
            Optional<Iterate> higher = SecondLook.higher(density, current, margin);
            if (higher.isEmpty()) {
                return termination;
            }
            current = higher.get();
            ascent = new Ascent(density, current, history, firstStep);
            gradientNorm = Vectors.norm(current.gradient());
            return ++restarts > MOST_RESTARTS ? Termination.LINE_SEARCH_FAILED : unfinished();
        }

        Termination iterate() {
            iterations++;
            LineSearch.Result found = ascent.step();
            stepLength = found.length();
            if (stepLength == 0) {
                stepNorm = 0;
                return gradientNorm == 0 ? Termination.GRADIENT : Termination.LINE_SEARCH_FAILED;
            }
            Iterate previous = current;
            current = found.point();
            stepNorm = Vectors.norm(Vectors.difference(current.position(), previous.position()));
            gradientNorm = Vectors.norm(current.gradient());
            noteCurvature(Vectors.norm(Vectors.difference(current.gradient(), previous.gradient())) / stepNorm);
            ranAway = !found.flattened() && (ranAway || stepNorm > FAR);
            return test(previous.logDensity());
        }

        private void noteCurvature(double along) {
            if (along < leastCurvature) {
                leastCurvature = along;
                heightAtLeastCurvature = current.logDensity();
            }
            narrowed |= along > NARROWING * leastCurvature && current.logDensity() > heightAtLeastCurvature + 10;
        }

        /** Whether a single coordinate leads uphill, which tells a stall in a funnel from a sharp mode. */
        private boolean canStillRise() {
            for (int i = 0; i < current.position().length; i++) {
                if (Math.abs(current.gradient()[i]) > 10 * PROBE_RISE) {
                    double[] probe = current.position().clone();
                    probe[i] += PROBE_RISE / current.gradient()[i];
                    boolean tooNarrowToProbe = Math.abs(current.gradient()[i]) * Math.ulp(probe[i]) > PROBE_RISE;
                    if (tooNarrowToProbe
                            || Iterate.at(probe, density).logDensity() > current.logDensity() + PROBE_RISE / 2) {
                        return true;
                    }
                }
            }
            return false;
        }

        private Termination test(double previousLogDensity) {
            double rise = Math.abs(current.logDensity() - previousLogDensity);
            double unit = Math.ulp(1.0) * Math.max(1, Math.abs(current.logDensity()));
            if (rise < tolerances.objective) {
                return Termination.OBJECTIVE_CHANGE;
            } else if (gradientNorm < tolerances.gradient || gradientNorm == 0) {
                return Termination.GRADIENT;
            } else if (stepNorm < tolerances.parameter) {
                return Termination.PARAMETER_CHANGE;
            } else if (rise < tolerances.relativeObjective * unit) {
                return Termination.RELATIVE_OBJECTIVE_CHANGE;
            } else if (ascent.promise() < tolerances.relativeGradient * unit) {
                return Termination.RELATIVE_GRADIENT;
            }
            return unfinished();
        }

        Termination unfinished() {
            return iterations >= maxIterations ? Termination.ITERATION_LIMIT : Termination.RUNNING;
        }

        Optimum state(Termination termination) {
            boolean unbounded = termination != Termination.RUNNING && (ranAway || (narrowed && canStillRise()));
            return new Optimum(
                    current.position(),
                    current.logDensity(),
                    gradientNorm,
                    stepNorm,
                    stepLength,
                    iterations,
                    density.calls(),
                    unbounded && termination.converged() ? Termination.LINE_SEARCH_FAILED : termination,
                    unbounded);
        }
    }
}
