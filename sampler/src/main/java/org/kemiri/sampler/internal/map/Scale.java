package org.kemiri.sampler.internal.map;

/**
 * A coordinate that sets a standard deviation, as its logarithm does.
 *
 * @param power 1 if the coordinate is a log sd, 1/2 for a log variance and -1/2 for a log precision
 * @param bounded whether the sd has an upper bound, so that the coordinate is a logit and not a logarithm
 */
public record Scale(int coordinate, double power, boolean bounded) {
    /** Up to a constant. */
    public double logSd(double value) {
        double rising = Math.signum(power) * value;
        return Math.abs(power) * (bounded ? Math.min(rising, 0) - Math.log1p(Math.exp(-Math.abs(value))) : rising);
    }

    double slope(double value) {
        return bounded ? power / (1 + Math.exp(Math.signum(power) * value)) : power;
    }
}
