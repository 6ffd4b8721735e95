package org.kemiri.sampler.internal.adapt;

import org.jspecify.annotations.Nullable;
import org.kemiri.sampler.parts.Integrator;

/** What the tuners need to know of a sampler. */
public abstract class TunerSettings {
    public MetricForm metric = MetricForm.AUTO;
    public double stepSize = 1;
    public double jitter = 0.1;
    public double targetAccept = 0.8;

    public boolean quarterTurns = true;
    public boolean rescaling = true;
    public @Nullable Integrator integrator;
    public double gamma = 0.05;
    public double kappa = 0.75;
    public double t0 = 10;

    /** Whether NUTS splits steps whose energy error is large. */
    protected abstract boolean refines();

    /** Whether warm-up may change the coordinates. */
    protected boolean rescales() {
        return rescaling && metric != MetricForm.UNIT;
    }
}
