package org.kemiri.stan;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.kemiri.Model;
import org.kemiri.stan.internal.syntax.Sources;

/**
 * Reads programs in the Stan language, with no Stan toolchain. A program that cannot be read, or
 * that breaks a rule of the language, throws {@link org.kemiri.ModelException} with its place.
 *
 * <pre>{@code
 * Program program = Stan.load(Path.of("linear.stan")).compile();
 * }</pre>
 */
public final class Stan {
    private Stan() {}

    /** The model in a file. Includes are looked for beside it. */
    public static Model load(Path file) {
        return load(file, List.of());
    }

    /** The model in a file. Includes are looked for in the given folders, then beside it. */
    public static Model load(Path file, List<Path> includePaths) {
        return read(file, includePaths).model();
    }

    /** The model in a string. It can include nothing, so it reaches no file. */
    public static Model parse(String text) {
        return read(Map.of("model.stan", text)).model();
    }

    /** As {@link #load(Path, List)}, with what else the text tells. */
    public static StanCode read(Path file, List<Path> includePaths) {
        var sources = new Sources(includePaths);
        return new StanCode(sources.open(file), sources);
    }

    /**
     * Reads a program from texts by name, as {@link StanCode#sources} gives them: the first is the
     * main file, and includes come from the others alone.
     */
    public static StanCode read(Map<String, String> texts) {
        var sources = new Sources(List.of());
        return new StanCode(sources.of(texts), sources);
    }
}
