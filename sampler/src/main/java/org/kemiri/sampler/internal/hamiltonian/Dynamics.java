package org.kemiri.sampler.internal.hamiltonian;

import java.util.random.RandomGenerator;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.kemiri.LogDensity;

/** A density, a metric and a random stream: what it takes to draw a momentum and integrate. Allocates nothing. */
public final class Dynamics {
    final RandomGenerator rng;
    private final LogDensity density;
    /** Not the JDK's normal, whose algorithm is unspecified and so may change a seed's draws between releases. */
    private final ZigguratSampler.NormalizedGaussian normal;

    private Metric metric;
    private double momentumScale = 1;
    private double coldness = 1;

    public Dynamics(LogDensity density, Metric metric, RandomGenerator rng) {
        this.density = density;
        this.metric = metric;
        this.rng = rng;
        normal = ZigguratSampler.NormalizedGaussian.of(rng::nextLong);
    }

    public Metric metric() {
        return metric;
    }

    /** Changes the metric, and brings {@code current} up to date. Other points go stale. */
    public void setMetric(Metric metric, Point current) {
        this.metric = metric;
        metric.multiply(current.gradient, current.acceleration);
    }

    /** Samples the density raised to the power 1 / {@code temperature}, by drawing larger momenta. */
    public void setTemperature(double temperature) {
        momentumScale = Math.sqrt(temperature);
        coldness = 1 / temperature;
    }

    double energyError(Point point, double startEnergy) {
        return (point.energy() - startEnergy) * coldness;
    }

    /** Completes a point whose position has been set. */
    public void evaluate(Point point) {
        point.logDensity = density.evaluate(point.position, point.gradient);
        metric.multiply(point.gradient, point.acceleration);
    }

    public void drawMomentum(Point point) {
        double[] noise = point.velocity;
        double squares = 0;
        for (int i = 0; i < noise.length; i++) {
            double z = momentumScale * normal.sample();
            noise[i] = z;
            squares += z * z;
        }
        metric.momentum(noise, point.momentum);
        metric.multiply(point.momentum, point.velocity);
        point.kineticEnergy = 0.5 * squares;
    }

    /** One step, backwards in time if {@code step} is negative. The two points may be the same. */
    public void leapfrog(Point from, Point to, double step) {
        double half = 0.5 * step;
        double[] momentum = to.momentum, velocity = to.velocity, position = to.position;
        double[] oldMomentum = from.momentum, oldVelocity = from.velocity, oldPosition = from.position;
        double[] gradient = from.gradient, acceleration = from.acceleration;
        for (int i = 0; i < position.length; i++) {
            momentum[i] = oldMomentum[i] + half * gradient[i];
            double halfway = oldVelocity[i] + half * acceleration[i];
            velocity[i] = halfway;
            position[i] = oldPosition[i] + step * halfway;
        }
        evaluate(to);
        gradient = to.gradient;
        acceleration = to.acceleration;
        double twiceKinetic = 0;
        for (int i = 0; i < position.length; i++) {
            double p = momentum[i] + half * gradient[i];
            double v = velocity[i] + half * acceleration[i];
            momentum[i] = p;
            velocity[i] = v;
            twiceKinetic += p * v;
        }
        to.kineticEnergy = 0.5 * twiceKinetic;
    }
}
