package org.kemiri.internal.solve;

/** An adaptive method that steps forward and interpolates within its last step. One per thread. */
abstract class Integrator {
    /** How an attempt to advance ended. */
    enum Outcome {
        REACHED,

        TOO_MANY_STEPS,
        /** The step size fell below rounding, as it does at a singularity or where the rate is NaN. */
        STALLED
    }

    final OdeSystem system;
    final int states;
    final int size;
    double time;
    double step;
    double endTime;
    private double relativeTolerance;
    private double absoluteTolerance;

    Integrator(OdeSystem system, int states, int size) {
        this.system = system;
        this.states = states;
        this.size = size;
    }

    /** Forgets the last problem. The system is never evaluated after the end time. */
    final void start(double startTime, double endTime, double[] initial, double relative, double absolute) {
        this.time = startTime;
        this.endTime = endTime;
        this.relativeTolerance = relative;
        this.absoluteTolerance = absolute;
        begin(initial);
    }

    /** Writes the solution at a time no earlier than the last one asked for. */
    final Outcome advance(double target, long maxSteps, double[] solution) {
        for (long steps = 0; time < target; steps++) {
            if (steps >= maxSteps) {
                return Outcome.TOO_MANY_STEPS;
            }
            if (!(time + step > time)) {
                return Outcome.STALLED;
            }
            attempt();
        }
        interpolate(target, solution);
        return Outcome.REACHED;
    }

    abstract void begin(double[] initial);

    /** Takes one step or shrinks the step size. */
    abstract void attempt();

    abstract void interpolate(double target, double[] solution);

    /** The error that a component of this size may have. */
    final double tolerance(double value) {
        return absoluteTolerance + relativeTolerance * Math.abs(value);
    }

    /** A first step that moves no component by much beside its tolerance. It grows quickly. */
    final double firstStep(double[] initial, double[] rate, int order) {
        double extent = 1;
        double speed = 0;
        for (int i = 0; i < size; i++) {
            extent = Math.max(extent, Math.abs(initial[i]) / tolerance(initial[i]));
            speed = Math.max(speed, Math.abs(rate[i]) / tolerance(initial[i]));
        }
        double span = endTime - time;
        double guess = Math.min(0.1 * extent / speed, 0.01 * span) * Math.pow(extent, -0.5 / order);
        return Math.max(guess, Math.min(span, 1000 * Math.ulp(time)));
    }
}
