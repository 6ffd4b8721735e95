package org.kemiri.cli;

import picocli.CommandLine.Option;

/** What becomes of a group that a fit never saw. */
final class StrictOption {
    @Option(
            names = "--strict",
            description = "Refuse a group that the fit never saw, and do not draw it from its prior.")
    boolean given;
}
