package org.kemiri.sampler.internal.optimize;

import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import org.kemiri.LogDensity;
import org.kemiri.sampler.internal.Vectors;

/**
 * Tests whether a point is a mode. A tolerance shows only that a climb has slowed, which it also does at a saddle, with
 * a curvature learned somewhere far steeper, and along a parameter whose units dwarf the others'. So this nudges the
 * point to measure each coordinate's scale, and climbs afresh in those units.
 */
public final class SecondLook {
    private static final double NUDGE = 1e-4;
    private static final int MOST_STEPS = 50;
    private static final int HISTORY = 20;

    private SecondLook() {}

    /** A point whose log density is higher by over {@code margin}, if one is found. */
    public static Optional<Iterate> higher(LogDensity density, Iterate point, double margin) {
        // A change this large stands clear of rounding, and still keeps close to the point.
        double plainChange = 1000 * margin;
        var rng = new SplittableRandom(0);
        double[] scales = scales(point, nudged(density, point, plainChange, rng));
        // From the nudge that gave the scales, the first step would lead straight back, even to a saddle.
        Iterate nudged = nudged(density, point, plainChange, rng);
        LogDensity scaled = (offset, gradient) -> {
            double logDensity = density.evaluate(moved(nudged, offset, scales), gradient);
            Arrays.setAll(gradient, i -> gradient[i] * scales[i]);
            return logDensity;
        };
        Iterate start = Iterate.at(new double[scales.length], scaled);
        double slope = Vectors.norm(start.gradient());
        Ascent ascent = new Ascent(scaled, start, HISTORY, Math.min(1, plainChange / slope / slope));
        for (int step = 0; step < MOST_STEPS && ascent.step().length() > 0; step++) {
            if (ascent.promise() < Math.ulp(1 + Math.abs(ascent.current().logDensity()))) {
                break;
            }
        }
        Iterate end = ascent.current();
        return end.logDensity() > point.logDensity() + margin
                ? Optional.of(Iterate.at(moved(nudged, end.position(), scales), density))
                : Optional.empty();
    }

    /** Whether the density dips between a point and a higher one, as it must if both are modes. */
    public static boolean findsValley(LogDensity density, Iterate lower, double[] higher) {
        double[] way = Vectors.difference(higher, lower.position());
        double[] between = new double[way.length];
        for (double share = 0.5; share > 1e-9; share /= 2) {
            Vectors.addScaled(between, lower.position(), share, way);
            if (!(Iterate.at(between, density).logDensity() > lower.logDensity() - rounding(lower))) {
                return true;
            }
        }
        return false;
    }

    /** How far rounding may move the log density of a point. */
    public static double rounding(Iterate point) {
        return 1000 * Math.ulp(1 + Math.abs(point.logDensity()));
    }

    /** Shrinks and reverses the nudge until it costs no more than {@code fall}, if need be to nothing. */
    private static Iterate nudged(LogDensity density, Iterate point, double fall, SplittableRandom rng) {
        double[] way = Arrays.stream(point.position())
                .map(x -> Math.max(1, Math.abs(x)) * rng.nextDouble(0.5, 1) * (rng.nextBoolean() ? 1 : -1))
                .toArray();
        for (double size = NUDGE; Math.abs(size) > 1e-20; size /= -100) {
            Iterate nudged = Iterate.at(moved(point, way, Vectors.filled(way.length, size)), density);
            if (nudged.isFinite() && nudged.logDensity() > point.logDensity() - fall) {
                return nudged;
            }
        }
        return point;
    }

    private static double[] scales(Iterate from, Iterate to) {
        double[] scales = new double[from.position().length];
        for (int i = 0; i < scales.length; i++) {
            double slope = from.gradient()[i];
            double bend = Math.max(Math.abs(to.gradient()[i] - slope), Math.ulp(slope));
            double scale = Math.sqrt(Math.abs(to.position()[i] - from.position()[i]) / bend);
            scales[i] = scale > 0 && Double.isFinite(scale) ? scale : 1;
        }
        return scales;
    }

    private static double[] moved(Iterate from, double[] offset, double[] scales) {
        double[] position = from.position().clone();
        Arrays.setAll(position, i -> position[i] + offset[i] * scales[i]);
        return position;
    }
}
