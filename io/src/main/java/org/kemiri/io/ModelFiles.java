package org.kemiri.io;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.kemiri.Model;
import org.kemiri.ModelException;
import org.kemiri.stan.Stan;
import org.kemiri.stan.StanCode;

/** Loads a model from a Stan program or from Java source, by the file's extension. */
public final class ModelFiles {
    private ModelFiles() {}

    /** Loads a {@code .stan} or {@code .java} file, with no include paths, and drops its warnings. */
    public static Model load(Path file) {
        return load(file, List.of(), warning -> {});
    }

    /**
     * @param includePaths folders in which a Stan program's includes are looked for
     * @param warnings told of syntax that Stan has removed
     */
    public static Model load(Path file, List<Path> includePaths, Consumer<String> warnings) {
        return switch (Extension.of(file)) {
            case "java" -> JavaSource.instantiate(file, Model.class);
            case "stan" -> {
                StanCode code = Stan.read(file, includePaths);
                code.oldSyntaxWarning().ifPresent(warnings);
                yield code.model();
            }
            default -> throw new ModelException("a model's file name ends in .stan or .java, but got " + file);
        };
    }

    /** {@code file}, then the files that it includes if it is Stan, or the sources compiled with it if it is Java. */
    public static List<Path> sources(Path file, List<Path> includePaths) {
        List<Path> others = switch (Extension.of(file)) {
            case "java" -> MemoryCompiler.neighbours(file);
            case "stan" -> Stan.read(file, includePaths).includedFiles();
            default -> List.of();
        };
        return Stream.concat(Stream.of(file), others.stream()).toList();
    }
}
