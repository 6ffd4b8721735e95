package org.kemiri.io.internal;

import java.lang.module.ModuleDescriptor;
import java.util.Optional;

/** Which Kemiri this is. */
public final class Version {
    private Version() {}

    /** The version in the jar's manifest, or {@code development} outside a jar. */
    public static String current() {
        // On the module path, a package knows nothing of its jar's manifest.
        return Optional.ofNullable(Version.class.getModule().getDescriptor())
                .flatMap(ModuleDescriptor::rawVersion)
                .or(() -> Optional.ofNullable(Version.class.getPackage().getImplementationVersion()))
                .orElse("development");
    }
}
