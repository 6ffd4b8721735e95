package org.kemiri.io.internal.command;

import java.nio.file.Path;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.kemiri.Values;
import org.kemiri.io.DataFiles;
import org.kemiri.io.internal.Numbers;
import org.kemiri.sampler.Init;

/** Starting points as command lines give them. */
public final class InitialValues {
    private InitialValues() {}

    /** @param text a radius on the unconstrained scale, or a JSON or R dump file with values for some parameters */
    public static Init parse(String text) {
        return parse(text, name -> true);
    }

    /** The same, leaving out the file's variables that are not {@code wanted}. */
    public static Init parse(String text, Predicate<String> wanted) {
        OptionalDouble radius = Numbers.parse(text);
        if (radius.isPresent()) {
            return Init.within(radius.getAsDouble());
        }
        Values values = DataFiles.read(Path.of(text));
        return Init.of(
                Values.of(values.names().stream().filter(wanted).collect(Collectors.toMap(name -> name, values::get))));
    }
}
