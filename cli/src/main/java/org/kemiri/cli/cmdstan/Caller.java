package org.kemiri.cli.cmdstan;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Objects;

/**
 * The process on whose behalf a tool runs. Under {@code kemiri run} that is not this one.
 *
 * @param directory where its relative paths start
 * @param threads its {@code STAN_NUM_THREADS}, or empty
 */
public record Caller(Path directory, String threads, PrintWriter out, PrintWriter err) {
    public static Caller thisProcess(PrintWriter out, PrintWriter err) {
        return new Caller(Path.of(""), Objects.requireNonNullElse(System.getenv("STAN_NUM_THREADS"), ""), out, err);
    }

    Path path(String name) {
        return directory.resolve(name);
    }
}
