package org.kemiri.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The folder for results that are too costly to lose. */
final class OutOption {
    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The folder to write to (default: a new one, named after the model).")
    @Nullable
    Path folder;

    /** The given folder, or else the first of {@code name}, {@code name-2}, ... that does not exist yet. */
    Path orNew(String name) {
        if (folder != null) {
            return folder;
        }
        Path free = Path.of(name);
        for (int number = 2; Files.exists(free); number++) {
            free = Path.of(name + "-" + number);
        }
        return free;
    }
}
