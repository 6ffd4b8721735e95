package org.kemiri.sbc;

import java.util.ServiceLoader;
import org.kemiri.sbc.internal.spi.SbcEngine;

/** Runs and reports use this package's types, so it reaches them as a service. */
final class Implementation {
    @SuppressWarnings("unchecked")
    static final SbcEngine<Sbc, SbcReport, Replay> ENGINE = ServiceLoader.load(
                    SbcEngine.class, SbcEngine.class.getClassLoader())
            .findFirst()
            .orElseThrow(() -> new IllegalStateException(
                    "kemiri-sbc lacks its META-INF/services: keep that folder when you repackage it"));

    private Implementation() {}
}
