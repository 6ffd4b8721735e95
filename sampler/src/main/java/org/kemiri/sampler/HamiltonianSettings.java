package org.kemiri.sampler;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kemiri.sampler.internal.adapt.TunerSettings;
import org.kemiri.sampler.parts.CoordinateMap;
import org.kemiri.sampler.parts.Metric;
import org.kemiri.sampler.parts.StoppingRule;

/** The settings that NUTS and HMC share. A sampler changes only a fresh copy, before publishing it. */
final class HamiltonianSettings extends TunerSettings implements Cloneable {
    Adaptation adaptation = Adaptation.fisher();

    @Nullable
    InverseMetric inverseMetric;

    @Nullable
    Metric ownMetric;

    @Nullable
    StoppingRule stoppingRule;

    @Nullable
    Supplier<? extends CoordinateMap> coordinates;

    @Override
    protected boolean refines() {
        return adaptation instanceof Adaptation.Fisher;
    }

    @Override
    protected boolean rescales() {
        return super.rescales() && coordinates == null;
    }

    /** Whether warm-up is given its first metric. */
    boolean isInformed() {
        return inverseMetric != null || ownMetric != null;
    }

    HamiltonianSettings copy() {
        try {
            return (HamiltonianSettings) clone();
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
