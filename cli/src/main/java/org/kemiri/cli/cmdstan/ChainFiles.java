package org.kemiri.cli.cmdstan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.kemiri.KemiriException;
import org.kemiri.io.internal.FileErrors;

/** CmdStan's rules for giving each of several chains a file from one name. Chains are counted from 0. */
final class ChainFiles {
    final int firstId;
    final int count;

    private final Path directory;

    /** @param directory where relative names start */
    ChainFiles(Path directory, int firstId, int count) {
        this.directory = directory;
        this.firstId = firstId;
        this.count = count;
    }

    /** For Pathfinder's paths, which take their inputs as chains do. */
    ChainFiles withCount(int count) {
        return new ChainFiles(directory, firstId, count);
    }

    /** One JSON file. A name with no extension gains one. */
    Path json(String name) {
        return extension(name).isEmpty() ? withEnding(name, ".json") : directory.resolve(name);
    }

    /** A chain's CSV file. A name with no extension gains one. */
    Path output(String name, int chain) {
        Path file = own(name, chain);
        return extension(file.toString()).isEmpty() && !isDevice(file) ? Path.of(file + ".csv") : file;
    }

    /** Such as /dev/null or a pipe. */
    private static boolean isDevice(Path file) {
        return file.startsWith("/dev")
                || (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file));
    }

    /** As {@link #output}, or else the file of just that name. */
    Path draws(String name, int chain) {
        return Files.exists(output(name, chain)) || !Files.exists(own(name, chain))
                ? output(name, chain)
                : own(name, chain);
    }

    /** The chain's entry in a comma list, or else the name with the chain's id before its extension. */
    private Path own(String name, int chain) {
        if (count == 1) {
            return directory.resolve(name);
        }
        String[] listed = name.split(",", -1);
        if (listed.length == count) {
            return directory.resolve(listed[chain]);
        } else if (listed.length > 1) {
            throw new KemiriException(name + " lists " + listed.length + " files for " + count + " chains");
        }
        return withEnding(name, "_" + (firstId + chain) + extension(name));
    }

    /** As {@link #own}, but all chains share the plain name unless each has a file of its own. */
    Path input(String name, int chain) {
        boolean own = name.contains(",") || IntStream.range(0, count).allMatch(each -> Files.exists(own(name, each)));
        return own ? own(name, chain) : directory.resolve(name);
    }

    /** The JSON file for a chain's adapted metric. */
    Path metric(String outputName, int chain) {
        if (count == 1 || outputName.contains(",")) {
            return withEnding(output(outputName, chain).toString(), "_metric.json");
        }
        return withEnding(outputName, "_metric_" + (firstId + chain) + ".json");
    }

    void requireDifferent(Path output, Path input) {
        try {
            if (Files.exists(output) && Files.isSameFile(output, input)) {
                throw new KemiriException(
                        "the output would overwrite " + input + ". Give another with: output file=NAME");
            }
        } catch (IOException e) {
            throw FileErrors.reading(input, e);
        }
    }

    /** {@code name} with {@code ending} in place of its extension. */
    Path withEnding(String name, String ending) {
        return directory.resolve(replaceEnding(name, ending));
    }

    static Path replaceEnding(String name, String ending) {
        return Path.of(name.substring(0, name.length() - extension(name).length()) + ending);
    }

    private static String extension(String name) {
        int dot = name.lastIndexOf('.');
        return dot > name.lastIndexOf('/') ? name.substring(dot) : "";
    }
}
