package org.kemiri.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.CancellationException;
import org.kemiri.KemiriException;

/** Tells bad input, which gets a message, from a bug, which gets a stack trace. */
final class Failures {
    private Failures() {}

    /** Prints {@code failure} after {@code prefix} and returns the exit status for it. */
    static int report(Throwable failure, String prefix, PrintWriter err) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof KemiriException) {
                err.println(prefix + cause.getMessage());
                return ExitStatus.BAD_INPUT;
            } else if (cause instanceof CancellationException) {
                return ExitStatus.INTERRUPTED;
            } else if (cause instanceof IOException) {
                err.println(prefix + "a file could not be read or written: " + cause.getMessage());
                return ExitStatus.BAD_INPUT;
            } else if (cause instanceof OutOfMemoryError) {
                long megabytes = Runtime.getRuntime().maxMemory() >> 20;
                err.println(
                        prefix + "out of memory with a heap of " + megabytes + " MB. Check the sizes in the data, or"
                                + " allow more, as in KEMIRI_JAVA_OPTS=-Xmx" + 2 * megabytes + "m");
                return ExitStatus.BAD_INPUT;
            }
        }
        err.println(prefix + "this is a bug in Kemiri. Please report it, with the command and what follows.");
        failure.printStackTrace(err);
        return ExitStatus.BUG;
    }
}
