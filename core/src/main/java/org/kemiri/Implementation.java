package org.kemiri;

import java.util.ServiceLoader;
import org.kemiri.internal.spi.CoreEngine;
import org.kemiri.internal.spi.Language;

/** The compiler and the model language use this package's types, so it reaches them as a service. */
final class Implementation {
    @SuppressWarnings("unchecked")
    static final CoreEngine<Program, Table, NdArray> ENGINE = ServiceLoader.load(
                    CoreEngine.class, CoreEngine.class.getClassLoader())
            .findFirst()
            .orElseThrow(() -> new IllegalStateException(
                    "kemiri-core lacks its META-INF/services: keep that folder when you repackage it"));

    static final Language LANGUAGE = ENGINE.language();

    private Implementation() {}
}
