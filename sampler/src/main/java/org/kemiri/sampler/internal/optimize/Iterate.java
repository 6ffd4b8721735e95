package org.kemiri.sampler.internal.optimize;

import org.kemiri.LogDensity;
import org.kemiri.sampler.internal.Vectors;

/** A point with its log density and gradient. The arrays never change. */
public record Iterate(double[] position, double logDensity, double[] gradient) {
    public static Iterate at(double[] position, LogDensity density) {
        double[] gradient = new double[position.length];
        return new Iterate(position, density.evaluate(position, gradient), gradient);
    }

    public boolean isFinite() {
        return Double.isFinite(logDensity) && Vectors.isFinite(gradient);
    }
}
