package org.kemiri.io;

import java.util.Objects;

/** Which Kemiri this is. */
public final class Version {
    private Version() {}

    /** The version in the jar's manifest, or {@code development} outside a jar. */
    public static String current() {
        return Objects.requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "development");
    }
}
