package org.kemiri.sampler.internal.diagnose;

/** E-BFMI from a stream of energies: the mean squared jump over the variance. */
public final class EnergyMixing {
    private long count;
    private double previous;
    private double mean;
    private double squaredDeviations;
    private double squaredJumps;

    public void add(double energy) {
        squaredJumps += count == 0 ? 0 : (energy - previous) * (energy - previous);
        previous = energy;
        double deviation = energy - mean;
        mean += deviation / ++count;
        squaredDeviations += deviation * (energy - mean);
    }

    public double eBfmi() {
        return squaredJumps / squaredDeviations;
    }
}
