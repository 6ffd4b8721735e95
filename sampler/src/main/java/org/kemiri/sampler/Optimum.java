package org.kemiri.sampler;

import org.kemiri.Target;
import org.kemiri.Values;
import org.kemiri.sampler.internal.Streams;

/**
 * Where the optimiser stands: at its end, or after an iteration on the way. Immutable.
 *
 * @param position the point of unconstrained space; {@link #values} gives it on the parameters' own scale
 * @param stepNorm the distance that the latest iteration moved
 * @param stepLength that step as a multiple of the search direction
 * @param unbounded whether the density seems to rise without limit, so that there is no mode to find
 */
public record Optimum(
        double[] position,
        double logDensity,
        double gradientNorm,
        double stepNorm,
        double stepLength,
        int iterations,
        long gradients,
        Termination termination,
        boolean unbounded) {

    /** Why the optimiser stopped. */
    public enum Termination {
        /** It has not. */
        RUNNING(0, "still running"),
        PARAMETER_CHANGE(10, "the parameters stopped changing"),
        OBJECTIVE_CHANGE(20, "the log density stopped changing"),
        RELATIVE_OBJECTIVE_CHANGE(21, "the log density stopped changing, relative to its size"),
        GRADIENT(30, "the gradient vanished"),
        RELATIVE_GRADIENT(31, "the gradient vanished, relative to the curvature"),
        ITERATION_LIMIT(40, "it reached the limit on iterations"),
        LINE_SEARCH_FAILED(-1, "no step along the gradient raises the density");

        private final int code;
        private final String reason;

        Termination(int code, String reason) {
            this.code = code;
            this.reason = reason;
        }

        /** As in CmdStan's {@code converged__} column. */
        public int code() {
            return code;
        }

        public String reason() {
            return reason;
        }

        /** Whether a tolerance was met at a mode. */
        public boolean converged() {
            return this != RUNNING && this != ITERATION_LIMIT && this != LINE_SEARCH_FAILED;
        }
    }

    public Optimum {
        position = position.clone();
    }

    @Override
    public double[] position() {
        return position.clone();
    }

    /** Whether the optimiser converged on a finite mode. */
    public boolean isMode() {
        return termination.converged() && !unbounded;
    }

    /** The same point, now known to be no mode. */
    Optimum stalled() {
        return new Optimum(
                position,
                logDensity,
                gradientNorm,
                stepNorm,
                stepLength,
                iterations,
                gradients,
                Termination.LINE_SEARCH_FAILED,
                unbounded);
    }

    /** The target's variables at this point, in its layout. {@code seed} serves generated quantities. */
    public double[] row(Target target, long seed) {
        return target.row(position, Streams.of(seed, 1));
    }

    /** The same by name. */
    public Values values(Target target, long seed) {
        return target.layout().values(row(target, seed));
    }
}
