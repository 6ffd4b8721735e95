package org.kemiri.io;

import java.nio.file.Path;
import java.util.Locale;

/** The end of a file's name, which says what format it has. */
final class Extension {
    private Extension() {}

    /** In lower case and without the dot; empty if there is none. */
    static String of(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT) : "";
    }
}
