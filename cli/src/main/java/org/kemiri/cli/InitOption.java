package org.kemiri.cli;

import org.jspecify.annotations.Nullable;
import org.kemiri.io.internal.command.InitialValues;
import org.kemiri.sampler.Init;
import picocli.CommandLine.Option;

/** Where chains or an optimiser start. */
final class InitOption {
    @Option(
            names = "--init",
            paramLabel = "FILE|RADIUS",
            description =
                    "A file of initial values, or how far from zero to start on the unconstrained scale (default: 2).")
    @Nullable
    String text;

    Init value() {
        return text == null ? Init.random() : InitialValues.parse(text);
    }
}
