package org.kemiri.sampler.parts;

/** A Euclidean metric, held as its inverse S. Chains may share one, so it must not change. */
public interface Metric {
    /** {@code product = S vector}. The arrays differ. */
    void multiply(double[] vector, double[] product);

    /** Turns standard normal {@code noise}, which it may overwrite, into a momentum with the inverse of S as covariance. */
    void momentum(double[] noise, double[] momentum);

    /** S times the {@link #momentum} that the same noise gives. It leaves the noise as it is. */
    void velocity(double[] noise, double[] velocity);

    /** Half of v' inverse(S) v. */
    double kineticEnergy(double[] velocity);

    /** The diagonal of S. */
    double[] variances();

    /** S, by rows. The caller does not change it. */
    double[][] covariance();
}
