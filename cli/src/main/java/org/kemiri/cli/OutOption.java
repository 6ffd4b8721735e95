package org.kemiri.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.kemiri.io.internal.OutputFiles;
import picocli.CommandLine.Option;

/** The folder for results that are too costly to lose. */
final class OutOption {
    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The folder to write to (default: a new one, named after the model).")
    @Nullable
    Path folder;

    /** The given folder, or else a new one named after {@code name}. */
    Path orNew(String name) {
        return folder != null ? folder : OutputFiles.newDirectory(name);
    }
}
