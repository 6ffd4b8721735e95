package org.kemiri.io;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.Program;
import org.kemiri.Values;

/** Reads data, choosing the format by each file's extension. */
public final class DataFiles {
    private DataFiles() {}

    /** Every variable in a JSON or R dump file. */
    public static Values read(Path file) {
        return read(file, name -> true);
    }

    /** The data of {@code program} from {@code files}, with {@code overrides} in place of their values. */
    public static Values read(Program program, List<Path> files, Values overrides) {
        Set<String> used = new HashSet<>();
        for (Input input : program.inputs()) {
            used.add(input.name());
        }
        Values data = Values.empty();
        for (Path file : files) {
            data = data.withAll(read(file, used::contains));
        }
        return data.withAll(overrides);
    }

    private static Values read(Path file, Predicate<String> used) {
        return switch (Extension.of(file)) {
            case "json", "" -> StanJson.read(file, used);
            case "r", "rdump", "dump" -> RDump.read(file, used);
            default -> throw new DataException("cannot tell the format of " + file + " from its name");
        };
    }
}
