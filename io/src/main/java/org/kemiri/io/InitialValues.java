package org.kemiri.io;

import java.nio.file.Path;
import java.util.OptionalDouble;
import org.kemiri.io.internal.Numbers;
import org.kemiri.sampler.Init;

/** Starting points as command lines give them. */
public final class InitialValues {
    private InitialValues() {}

    /** @param text a radius on the unconstrained scale, or a JSON or R dump file with values for some parameters */
    public static Init parse(String text) {
        OptionalDouble radius = Numbers.parse(text);
        return radius.isPresent() ? Init.within(radius.getAsDouble()) : Init.of(DataFiles.read(Path.of(text)));
    }
}
