package org.kemiri.cli;

import picocli.CommandLine.Option;

/** The seed of a command that draws random numbers. */
final class SeedOption {
    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same result (default: 1).")
    long seed = 1;

    long value() {
        return seed;
    }
}
