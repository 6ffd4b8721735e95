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
}
