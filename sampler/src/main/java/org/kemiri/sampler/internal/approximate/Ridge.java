package org.kemiri.sampler.internal.approximate;

import java.util.Optional;
import java.util.random.RandomGenerator;
import org.kemiri.LogDensity;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.optimize.Ascent;
import org.kemiri.sampler.internal.optimize.Iterate;

/**
 * The search for a line through a normal's mean along which the posterior is far wider. No draw goes far enough to show
 * that, so Pareto k can miss it even when the posterior is a thousand times wider.
 */
public final class Ridge {
    /** Along a ridge, the posterior is at least this many times as wide as the normal. */
    public static final int WIDER = 3;

    /** How many of the normal's sds from its mean the search looks. */
    private static final double RADIUS = 6;

    private static final int STEPS = 20;

    private final Gaussian normal;
    private final LogDensity density;
    private final double[] mean;

    private Ridge(Gaussian normal, LogDensity density) {
        this.normal = normal;
        this.density = density;
        mean = normal.mean();
    }

    /** The direction of a ridge, if one is found. */
    public static Optional<double[]> find(Gaussian normal, LogDensity density, RandomGenerator rng) {
        Ridge ridge = new Ridge(normal, density);
        Iterate centre = Iterate.at(ridge.mean, density);
        Iterate start = Iterate.at(normal.noise(rng), ridge::height);
        if (!centre.isFinite() || !start.isFinite()) {
            return Optional.empty();
        }
        double enough = centre.logDensity() - Math.pow(RADIUS / WIDER, 2) / 2;
        Ascent ascent = new Ascent(ridge::height, start, STEPS, 1 / RADIUS);
        for (int step = 0; ascent.current().logDensity() < enough; step++) {
            if (step == STEPS
                    || Vectors.norm(ascent.current().gradient()) < 1e-6
                    || ascent.step().length() == 0) {
                return Optional.empty();
            }
        }
        return Optional.of(ridge.offset(ascent.current().position()));
    }

    /** From the mean to {@link #RADIUS} sds in the direction of some standard normal noise. */
    private double[] offset(double[] noise) {
        double[] offset = noise.clone();
        Vectors.scale(offset, RADIUS / Vectors.norm(noise));
        normal.factor().multiply(offset);
        return offset;
    }

    /** The mean log density at two opposite points, in which a slope or a skew at the mean cancels. */
    private double height(double[] noise, double[] gradient) {
        double[] offset = offset(noise);
        Iterate behind = Iterate.at(Vectors.difference(mean, offset), density);
        Vectors.addScaled(offset, 1, mean);
        Iterate ahead = Iterate.at(offset, density);
        double[] slope = Vectors.difference(ahead.gradient(), behind.gradient());
        normal.factor().multiplyTransposed(slope);
        double square = Vectors.dot(noise, noise);
        Vectors.addScaled(slope, -Vectors.dot(slope, noise) / square, noise);
        Vectors.scale(slope, RADIUS / Math.sqrt(square) / 2);
        System.arraycopy(slope, 0, gradient, 0, slope.length);
        return (ahead.logDensity() + behind.logDensity()) / 2;
    }
}
