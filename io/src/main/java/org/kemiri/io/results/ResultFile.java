package org.kemiri.io.results;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.kemiri.KemiriException;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.sbc.internal.run.Digest;

/** A result whose format has no room for its {@link Owner}. A hidden file beside it holds that, after the result's hash. */
public final class ResultFile {
    private final Path file;
    private final Path mark;
    private final Owner owner;

    private ResultFile(Path file, Owner owner) {
        this.file = file;
        this.owner = owner;
        mark = file.resolveSibling(".kemiri-" + file.getFileName());
    }

    /**
     * Call it before the work, so that none is wasted.
     *
     * @param looksOwn judges a file with no known owner, such as one from the first release
     * @throws KemiriException if somebody else's file is in the way
     */
    public static ResultFile claim(ResultFolder folder, String name, Owner owner, Predicate<Path> looksOwn) {
        ResultFile result = new ResultFile(OutputFiles.directory(folder.path()).resolve(name), owner);
        Optional<Owner> earlier = result.earlierOwner();
        if (earlier.isPresent()) {
            folder.requireReplaceable(name, earlier, owner);
        } else {
            folder.requireReplaceable(name, looksOwn);
        }
        return result;
    }

    /** Has {@code writer} write the file, and returns its path. */
    public Path write(Consumer<Path> writer) {
        writer.accept(file);
        OutputFiles.replace(mark, out -> out.write(hash() + owner.text()));
        return file;
    }

    private Optional<Owner> earlierOwner() {
        if (!Files.isRegularFile(file) || !Files.isRegularFile(mark)) {
            return Optional.empty();
        }
        try {
            String text = Files.readString(mark);
            String hash = hash();
            return text.startsWith(hash) ? Owner.parse(text.substring(hash.length())) : Optional.empty();
        } catch (IOException e) {
            throw FileErrors.reading(mark, e);
        }
    }

    private String hash() throws IOException {
        return new Digest().add(Files.readAllBytes(file)).finish() + "\n";
    }
}
