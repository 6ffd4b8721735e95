package org.kemiri.sampler.internal.adapt;

/** What the tuners need to know of a sampler. */
public class TunerSettings {
    public MetricForm metric = MetricForm.AUTO;
    public double stepSize = 1;
    public double jitter = 0.1;
    public double targetAccept = 0.8;
    public boolean targetAcceptGiven;
    public boolean quarterTurns = true;
    public double gamma = 0.05;
    public double kappa = 0.75;
    public double t0 = 10;
}
