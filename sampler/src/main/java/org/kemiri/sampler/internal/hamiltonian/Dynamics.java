package org.kemiri.sampler.internal.hamiltonian;

import java.util.random.RandomGenerator;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.jspecify.annotations.Nullable;
import org.kemiri.LogDensity;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.parts.Integrator;
import org.kemiri.sampler.parts.Metric;

/** A density, a metric and a random stream: what it takes to draw a momentum and integrate. Allocates nothing. */
public final class Dynamics {
    final RandomGenerator rng;
    private final LogDensity density;
    /** The JDK's own normal is unspecified, and so may change a seed's draws between releases. */
    private final ZigguratSampler.NormalizedGaussian normal;

    private final double[] noise;
    private final double[] freshVelocity;
    private Metric metric;
    private @Nullable Splitting splitting;
    private double momentumScale = 1;
    private double coldness = 1;

    public Dynamics(LogDensity density, Metric metric, RandomGenerator rng) {
        this.density = density;
        this.metric = metric;
        this.rng = rng;
        normal = ZigguratSampler.NormalizedGaussian.of(rng::nextLong);
        noise = new double[metric.variances().length];
        freshVelocity = new double[noise.length];
    }

    public Metric metric() {
        return metric;
    }

    /** Changes the metric for {@code current}. Other points go stale. */
    public void setMetric(Metric metric, Point current) {
        this.metric = metric;
        current.forgetMetric();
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
        evaluateDensity(point);
        accelerate(point);
    }

    /** Leaves the acceleration until a trajectory needs it. */
    void evaluateDensity(Point point) {
        point.forgetMetric();
        point.logDensity = density.evaluate(point.position, point.gradient);
    }

    void accelerate(Point point) {
        if (!point.accelerated) {
            metric.multiply(point.gradient, point.acceleration);
            point.accelerated = true;
        }
    }

    public void drawMomentum(Point point) {
        drawMomentum(point, Bulk.EMPTY);
    }

    /** Returns whether that leaves the point outside {@code bulk}, and so ready for a trajectory. */
    public boolean drawMomentum(Point point, Bulk bulk) {
        drawVelocity();
        point.kineticEnergy = momentumScale * momentumScale * freshKineticEnergy();
        metric.momentum(noise, point.momentum);
        for (int i = 0; i < noise.length; i++) {
            point.velocity[i] = momentumScale * freshVelocity[i];
            point.momentum[i] *= momentumScale;
        }
        if (bulk.contains(point, metric)) {
            return false;
        }
        accelerate(point);
        return true;
    }

    /** The array is good until the next call. */
    double[] drawVelocity() {
        for (int i = 0; i < noise.length; i++) {
            noise[i] = normal.sample();
        }
        metric.velocity(noise, freshVelocity);
        return freshVelocity;
    }

    /** Of the velocity that was just drawn. */
    double freshKineticEnergy() {
        return 0.5 * Vectors.dot(noise, noise);
    }

    /** Replaces the leapfrog. */
    public void setIntegrator(Integrator integrator) {
        splitting = new Splitting(integrator, this::evaluate);
    }

    /** One step, backwards in time if {@code size} is negative. The two points may be the same. */
    public void step(Point from, Point to, double size) {
        if (splitting == null) {
            leapfrog(from, to, size);
        } else {
            splitting.step(from, to, size);
        }
    }

    private void leapfrog(Point from, Point to, double step) {
        double half = 0.5 * step;
        if (Vectors.isShort(to.position)) {
            leapInOnePass(from, to, half, step);
            return;
        }
        // One loop for each array: the JIT compiler vectorises only small loop bodies.
        Vectors.addScaled(to.momentum, from.momentum, half, from.gradient);
        Vectors.addScaled(to.velocity, from.velocity, half, from.acceleration);
        Vectors.addScaled(to.position, from.position, step, to.velocity);
        evaluate(to);
        Vectors.addScaled(to.momentum, half, to.gradient);
        Vectors.addScaled(to.velocity, half, to.acceleration);
        to.kineticEnergy = 0.5 * Vectors.dot(to.momentum, to.velocity);
    }

    /** In few dimensions the time goes on starting loops and on waiting for what the last one stored. */
    private void leapInOnePass(Point from, Point to, double half, double step) {
        double[] position = to.position, momentum = to.momentum, velocity = to.velocity;
        for (int i = 0; i < position.length; i++) {
            double halfway = from.velocity[i] + half * from.acceleration[i];
            position[i] = from.position[i] + step * halfway;
            velocity[i] = halfway;
            momentum[i] = from.momentum[i] + half * from.gradient[i];
        }
        evaluate(to);
        double sum = 0;
        for (int i = 0; i < position.length; i++) {
            double p = momentum[i] + half * to.gradient[i];
            double v = velocity[i] + half * to.acceleration[i];
            momentum[i] = p;
            velocity[i] = v;
            sum += p * v;
        }
        to.kineticEnergy = 0.5 * sum;
    }
}
