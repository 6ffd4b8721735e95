package org.kemiri.sampler;

import org.jspecify.annotations.Nullable;
import org.kemiri.sampler.internal.adapt.TunerSettings;

/** The settings that NUTS and HMC share. A sampler changes only a fresh copy, before publishing it. */
final class HamiltonianSettings extends TunerSettings implements Cloneable {
    Adaptation adaptation = Adaptation.fisher();

    @Nullable
    InverseMetric inverseMetric;

    HamiltonianSettings copy() {
        try {
            return (HamiltonianSettings) clone();
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
