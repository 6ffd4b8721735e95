package org.kemiri.sampler.internal.optimize;

import org.kemiri.LogDensity;
import org.kemiri.sampler.internal.Vectors;

/** The steps of limited-memory BFGS. When to stop is for the caller to say. */
public final class Ascent {
    private final LogDensity density;
    private final Curvature curvature;
    private final double firstStep;
    private Iterate current;
    private double[] direction;

    /** @param firstStep the trial step, as a multiple of the gradient, while no curvature is known */
    public Ascent(LogDensity density, Iterate start, int history, double firstStep) {
        this.density = density;
        this.firstStep = firstStep;
        curvature = new Curvature(start.position().length, history);
        current = start;
        direction = start.gradient();
    }

    public Iterate current() {
        return current;
    }

    /** What the steps so far have learned, which later ones leave as it is. */
    public Curvature curvature() {
        return curvature.copy();
    }

    /** Twice the rise that the next step expects. */
    public double promise() {
        return Math.abs(Vectors.dot(direction, current.gradient()));
    }

    /** Takes a step, whose length is 0 if none rises. */
    public LineSearch.Result step() {
        LineSearch.Result found =
                curvature.isEmpty() ? alongGradient() : LineSearch.climb(density, current, direction, 1);
        if (found.length() == 0 && !curvature.isEmpty()) {
            curvature.clear();
            found = alongGradient();
        }
        if (found.length() > 0) {
            Iterate next = found.point();
            curvature.add(
                    Vectors.difference(next.position(), current.position()),
                    Vectors.difference(current.gradient(), next.gradient()));
            current = next;
            direction = curvature.direction(next.gradient());
        }
        return found;
    }

    /** Far in a tail a gradient can be astronomical. So it is never squared, and the trial step is no longer than 1. */
    private LineSearch.Result alongGradient() {
        double norm = Vectors.norm(current.gradient());
        double[] unit = current.gradient().clone();
        Vectors.scale(unit, 1 / norm);
        LineSearch.Result found = LineSearch.climb(density, current, unit, Math.min(1, firstStep * norm));
        return found.length() == 0
                ? found
                : new LineSearch.Result(found.point(), found.length() / norm, found.flattened());
    }
}
