package org.kemiri.sampler.internal.hamiltonian;

import java.util.function.Consumer;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.parts.Integrator;

/** Runs a user's integrator on points. */
final class Splitting implements Integrator.Flow {
    private final Integrator integrator;
    private final Consumer<Point> evaluate;
    private Point point = new Point(0);

    Splitting(Integrator integrator, Consumer<Point> evaluate) {
        this.integrator = integrator;
        this.evaluate = evaluate;
    }

    void step(Point from, Point to, double size) {
        point = to;
        to.copy(from);
        integrator.step(this, size);
        to.kineticEnergy = 0.5 * Vectors.dot(to.momentum, to.velocity);
    }

    @Override
    public void kick(double time) {
        Vectors.addScaled(point.momentum, time, point.gradient);
        Vectors.addScaled(point.velocity, time, point.acceleration);
    }

    @Override
    public void drift(double time) {
        // Past a wall there is no gradient, and the step must stay rejected.
        if (Double.isFinite(point.logDensity)) {
            Vectors.addScaled(point.position, time, point.velocity);
            evaluate.accept(point);
        }
    }
}
