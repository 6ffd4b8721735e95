package org.kemiri.sampler.internal.optimize;

import java.util.Arrays;
import org.kemiri.LogDensity;
import org.kemiri.sampler.internal.Vectors;

/** Climbs along a line to a point that meets the strong Wolfe conditions (Nocedal and Wright, section 3.5). */
public final class LineSearch {
    private static final double SUFFICIENT_RISE = 1e-4;
    private static final double FLATTENING = 0.9;
    private static final int TRIALS = 60;

    /**
     * The best point found, which is the start if {@code length} is 0.
     *
     * @param flattened whether the slope there has eased as the conditions ask
     */
    public record Result(Iterate point, double length, boolean flattened) {}

    private record Trial(Iterate point, double length, double slope) {}

    private LineSearch() {}

    public static Result climb(LogDensity density, Iterate start, double[] direction, double firstLength) {
        double slope = Vectors.dot(start.gradient(), direction);
        Trial best = new Trial(start, 0, slope);
        Trial beyond = null;
        double length = firstLength;
        for (int trials = 0; trials < TRIALS && slope > 0; trials++) {
            double[] position = start.position().clone();
            Vectors.addScaled(position, length, direction);
            if (beyond != null && Arrays.equals(position, best.point.position())) {
                break;
            }
            Iterate point = Iterate.at(position, density);
            Trial trial = new Trial(point, length, Vectors.dot(point.gradient(), direction));
            double needed = Math.max(best.point.logDensity(), start.logDensity() + SUFFICIENT_RISE * length * slope);
            if (!point.isFinite() || point.logDensity() < needed) {
                beyond = trial;
            } else if (Math.abs(trial.slope) <= FLATTENING * slope) {
                return new Result(point, length, true);
            } else {
                beyond = trial.slope * (length - best.length) < 0 ? best : beyond;
                best = trial;
            }
            length = beyond == null ? 4 * length : between(best, beyond);
        }
        return new Result(best.point, best.length, false);
    }

    /** The peak of the parabola with the value and slope at {@code best}, kept clear of both ends. */
    private static double between(Trial best, Trial beyond) {
        double width = beyond.length - best.length;
        double rise = best.slope * width;
        double share = rise / (2 * (rise + best.point.logDensity() - beyond.point.logDensity()));
        return best.length
                + width
                        * (beyond.point.isFinite() && !Double.isNaN(share)
                                ? Math.max(0.1, Math.min(0.9, share))
                                : 0.25);
    }
}
