package org.kemiri.internal.solve;

/**
 * What an integrator sees of a differential equation. Its vector is a row of blocks of equal size:
 * the state, and then the state's sensitivity to each input. All blocks share one Jacobian.
 */
interface OdeSystem {
    /** Writes the time derivative of the whole vector. */
    void rate(double time, double[] vector, double[] rate);

    /** Writes the Jacobian of the state's rate in the state, row by row. */
    void jacobian(double time, double[] vector, double[] jacobian);

    /** The first of the rate's {@link Switches} in a span of time, with the state held fixed; or else the span's end. */
    double firstSwitch(double from, double to, double[] vector);

    /** Adds to the sensitivities what they gain at a switch whose time depends on the inputs. */
    void cross(double time, double[] vector);
}
