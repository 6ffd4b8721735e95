package org.kemiri.internal.solve;

/**
 * An adaptive method that steps forward and interpolates within its last step. It stops at each switch of the rate, and
 * starts afresh beyond it. One per thread.
 */
abstract class OdeStepper {
    /** How an attempt to advance ended. */
    enum Outcome {
        REACHED,

        TOO_MANY_STEPS,
        /** The step size fell below rounding, as it does at a singularity or where the rate is NaN. */
        STALLED
    }

    /** So many switches in a row, each within a billionth of the span of the last, are taken for rounding noise. */
    private static final int CROWD = 8;

    final OdeSystem system;
    final int states;
    final int size;
    double time;
    double step;
    double endTime;
    private double relativeTolerance;
    private double absoluteTolerance;
    private final double[] crossing;
    private double nextSwitch;
    private double lastSwitch;
    private double crowdedGap;

    OdeStepper(OdeSystem system, int states, int size) {
        this.system = system;
        this.states = states;
        this.size = size;
        crossing = new double[size];
    }

    /** Forgets the last problem. The system is never evaluated after the end time. */
    final void start(double startTime, double endTime, double[] initial, double relative, double absolute) {
        this.time = startTime;
        this.endTime = endTime;
        this.relativeTolerance = relative;
        this.absoluteTolerance = absolute;
        nextSwitch = Double.POSITIVE_INFINITY;
        lastSwitch = Double.NEGATIVE_INFINITY;
        crowdedGap = 1e-9 * (endTime - startTime);
        begin(initial);
    }

    /**
     * Writes the solution at a time no earlier than the last one asked for.
     *
     * @param limit which no step may pass, from the target to the end time
     */
    final Outcome advance(double target, double limit, long maxSteps, double[] solution) {
        int crowd = 0;
        for (long steps = 0; time < target; steps++) {
            if (steps >= maxSteps) {
                return Outcome.TOO_MANY_STEPS;
            }
            double end = Math.min(time + step, limit);
            if (time < end && nextSwitch > endTime && crowd < CROWD) {
                double found = system.firstSwitch(time, end, vector());
                nextSwitch = found < end ? found : nextSwitch;
            }
            if (time == nextSwitch) {
                crowd = time - lastSwitch < crowdedGap ? crowd + 1 : 0;
                cross();
            } else if (time < end) {
                attempt(Math.min(end, nextSwitch));
            } else {
                return Outcome.STALLED;
            }
        }
        if (time == target) {
            System.arraycopy(vector(), 0, solution, 0, size);
        } else {
            interpolate(target, solution);
        }
        return Outcome.REACHED;
    }

    private void cross() {
        System.arraycopy(vector(), 0, crossing, 0, size);
        system.cross(time, crossing);
        lastSwitch = time;
        nextSwitch = Double.POSITIVE_INFINITY;
        time = Math.nextUp(time);
        begin(crossing);
    }

    abstract void begin(double[] initial);

    /** The solution at the current time. */
    abstract double[] vector();

    /** Steps to a time that is at most a step away, or else shrinks the step size. */
    abstract void attempt(double end);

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
