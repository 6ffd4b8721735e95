package org.kemiri.sbc;

import java.nio.file.Path;

/** Writes a report for a person to open. A failed assertion uses the first that {@link java.util.ServiceLoader} finds. */
@FunctionalInterface
public interface ReportWriter {
    /** Writes into an existing folder, and returns the file to open. */
    Path write(SbcReport report, Path folder);
}
