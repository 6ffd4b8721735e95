package org.kemiri.sampler;

import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kemiri.Posterior;
import org.kemiri.Target;
import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.internal.Streams;
import org.kemiri.sampler.internal.approximate.Gaussian;
import org.kemiri.sampler.internal.approximate.Hessian;
import org.kemiri.sampler.internal.approximate.ThreadDensity;
import org.kemiri.sampler.internal.approximate.Workers;
import org.kemiri.sampler.internal.optimize.Iterate;

/**
 * Laplace's approximation: the normal with the posterior's mode and curvature on unconstrained space. It is exact for a
 * normal posterior, and needs about four gradients for each parameter once the mode is found.
 */
public final class Laplace extends Approximation<Laplace> {
    /** A mode that is lower by more than this would have to be very much wider to hold any mass. */
    private static final double NEGLIGIBLE_FALL = 15;

    int starts = 4;
    private double @Nullable [] mode;
    private boolean jacobian = true;
    private Consumer<double[][]> hessianListener = rows -> {};

    private Laplace() {
        super(false);
    }

    /** Around the highest mode that four starts reach. */
    public static Laplace defaults() {
        return new Laplace();
    }

    /** How many times the optimiser climbs. Different ends show that there are several modes. */
    public Laplace withStarts(int starts) {
        return change(copy -> copy.starts = Require.atLeast(1, starts, "the number of starts"));
    }

    /** Centres the approximation on a point of unconstrained space, with no search. */
    public Laplace withMode(double... position) {
        return change(copy -> copy.mode = position.clone());
    }

    /**
     * With false, the mode and the curvature are those of a {@linkplain Posterior#withoutJacobian posterior without its
     * Jacobian}. The draws are still judged against the whole posterior.
     */
    public Laplace withJacobian(boolean jacobian) {
        return change(copy -> copy.jacobian = jacobian);
    }

    /** Shows {@code listener} the second derivatives of the log density at the mode, which it must not change. */
    public Laplace onHessian(Consumer<double[][]> listener) {
        return change(copy -> copy.hessianListener = listener);
    }

    @Override
    Found find(Target target, LongAdder calls) {
        requireRoomForMatrices(3, target, "Laplace's approximation");
        Target climbed = !jacobian && target instanceof Posterior posterior ? posterior.withoutJacobian() : target;
        ThreadDensity density = new ThreadDensity(climbed, calls);
        if (mode != null) {
            Iterate given = Init.at(mode).find(climbed, density, 1, Streams.of(seed, 0));
            return new Found(around(given.position(), new double[mode.length], density, target), List.of());
        }
        List<Optimum> ends = Workers.map(
                starts, threads, start -> Lbfgs.defaults().maximize(climbed, init(start), Streams.derive(seed, start)));
        ends.forEach(end -> calls.add(end.gradients()));
        ModeSearch search = Lbfgs.compare(ends, density);
        if (!search.best().isMode() && search.outcome() == ModeSearch.Outcome.UNBOUNDED) {
            throw new ApproximationException(target.name() + " has no mode for Laplace's approximation. " + search
                    + " Pathfinder and ADVI need none.");
        }
        // One Newton step takes the optimiser's tolerance out of the centre.
        Iterate top = Iterate.at(search.best().position(), density);
        double[] slope = search.best().isMode() ? top.gradient() : new double[target.dimension()];
        return new Found(around(top.position(), slope, density, target), doubts(search));
    }

    private Gaussian around(double[] position, double[] slope, ThreadDensity density, Target target) {
        Hessian hessian = new Hessian(density, position);
        hessianListener.accept(hessian.rows());
        return hessian.gaussian(slope)
                .orElseThrow(
                        () -> new ApproximationException(
                                "the log density of " + target.name()
                                        + " does not curve down in every direction at the "
                                        + (mode == null ? "highest point found" : "given mode")
                                        + ", so Laplace's approximation has no covariance. That point may be no mode or lie on an edge, or a parameter may not be identified"));
    }

    /** The weights cannot show a mode that no proposal reaches. */
    private static List<Problem> doubts(ModeSearch search) {
        Optimum best = search.best();
        boolean rivalled = search.ends().stream()
                .anyMatch(end -> end.isMode()
                        && !ModeSearch.sameHeight(end, best)
                        && end.logDensity() > best.logDensity() - NEGLIGIBLE_FALL);
        ModeSearch.Outcome outcome = search.outcome();
        if (outcome == ModeSearch.Outcome.ONE_MODE) {
            return List.of();
        }
        boolean serious = rivalled || outcome != ModeSearch.Outcome.SEVERAL_MODES;
        return List.of(new Problem(
                Problem.Kind.NOT_CONVERGED,
                serious,
                search.toString(),
                "The draws describe the neighbourhood of one point only.",
                List.of()));
    }
}
