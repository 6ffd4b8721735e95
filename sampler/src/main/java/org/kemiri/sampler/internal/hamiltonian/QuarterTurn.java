package org.kemiri.sampler.internal.hamiltonian;

import org.kemiri.sampler.internal.Vectors;

/**
 * Goes a quarter of the way round the orbit of the normal that the metric describes, where a draw is independent of the
 * last, and accepts or rejects the end. Kicks of tan(h / 2) and drifts of sin(h) follow that orbit exactly, whatever
 * its centre and the step h, so only the posterior's departure from the normal causes energy errors. This is the
 * preconditioned split HMC of Casas, Sanz-Serna and Shaw (arXiv:2207.07516), written as a leapfrog.
 *
 * <p>With no U-turn to test it needs no momenta: the kinetic energy follows from the work that each kick does. A turn of
 * one step does without kicks too, and so is an independence proposal, which is rejected about half as often.
 */
public final class QuarterTurn extends Move {
    public static final int MOST_STEPS = 32;

    private static final double[] KICKS = new double[MOST_STEPS + 1];
    private static final double[] DRIFTS = new double[MOST_STEPS + 1];

    static {
        for (int length = 2; length <= MOST_STEPS; length++) {
            KICKS[length] = StrictMath.tan(Math.PI / 4 / length);
            DRIFTS[length] = StrictMath.sin(Math.PI / 2 / length);
        }
    }

    private Point proposal;

    public QuarterTurn(Dynamics dynamics, int dimension) {
        super(dynamics);
        proposal = new Point(dimension);
    }

    /**
     * Moves the current point of {@code holder} in {@code length} steps, with a fresh velocity.
     *
     * @param centre the normal's, which may change only with the metric
     */
    public void run(Trajectory holder, int length, double[] centre) {
        Point current = holder.current();
        double[] fresh = dynamics.drawVelocity();
        current.kineticEnergy = dynamics.freshKineticEnergy();
        if (length == 1) {
            jump(current, fresh, centre);
        } else {
            integrate(current, fresh, length);
        }
        if (accepts(dynamics.energyError(proposal, current.energy()))) {
            holder.setCurrent(proposal);
            proposal = current;
        }
    }

    /** On the normal's own orbit, the offset from the centre and the velocity change places. */
    private void jump(Point current, double[] fresh, double[] centre) {
        double[] position = proposal.position;
        if (Double.isNaN(current.normalEnergy)) {
            Vectors.addScaled(position, current.position, -1, centre);
            current.normalEnergy = dynamics.metric().kineticEnergy(position);
        }
        for (int i = 0; i < position.length; i++) {
            position[i] = centre[i] + fresh[i];
        }
        steps = 1;
        dynamics.evaluateDensity(proposal);
        proposal.normalEnergy = current.kineticEnergy;
        proposal.kineticEnergy = Vectors.isFinite(proposal.gradient) ? current.normalEnergy : Double.NaN;
    }

    private void integrate(Point current, double[] fresh, int length) {
        dynamics.accelerate(current);
        double kick = KICKS[length];
        double drift = DRIFTS[length];
        double work = kickAndDrift(current, fresh, kick, drift);
        for (steps = 1; steps < length && Double.isFinite(proposal.logDensity); steps++) {
            work += kickAndDrift(proposal, proposal.velocity, 2 * kick, drift);
        }
        double[] velocity = proposal.velocity, gradient = proposal.gradient, acceleration = proposal.acceleration;
        double sum = 0;
        for (int i = 0; i < velocity.length; i++) {
            sum += gradient[i] * (2 * velocity[i] + kick * acceleration[i]);
        }
        proposal.kineticEnergy = current.kineticEnergy + work + 0.5 * kick * sum;
    }

    /** Returns the work done by the kick. */
    private double kickAndDrift(Point from, double[] initial, double kick, double drift) {
        double[] position = proposal.position, velocity = proposal.velocity;
        double sum = 0;
        for (int i = 0; i < position.length; i++) {
            double before = initial[i];
            double after = before + kick * from.acceleration[i];
            sum += from.gradient[i] * (before + after);
            position[i] = from.position[i] + drift * after;
            velocity[i] = after;
        }
        dynamics.evaluate(proposal);
        return 0.5 * kick * sum;
    }
}
