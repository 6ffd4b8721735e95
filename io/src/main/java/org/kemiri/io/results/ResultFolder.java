package org.kemiri.io.results;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.sbc.internal.run.Digest;

/** A folder to write to. Results replace only those of their own kind and model, unless it is {@link #overwriting}. */
public final class ResultFolder {
    private final Path path;
    private final boolean overwrite;
    private final @Nullable Path modelFile;

    private ResultFolder(Path path, boolean overwrite, @Nullable Path modelFile) {
        this.path = path;
        this.overwrite = overwrite;
        this.modelFile = modelFile;
    }

    /** The folder is created if it is missing. */
    public static ResultFolder at(Path path) {
        return new ResultFolder(path, false, null);
    }

    /** Replaces whatever is in the way. */
    public ResultFolder overwriting() {
        return new ResultFolder(path, true, modelFile);
    }

    /** Names the model's file, so that the model may replace its results after it has been edited. */
    public ResultFolder withModelFile(Path file) {
        return new ResultFolder(path, overwrite, file);
    }

    public Path path() {
        return path;
    }

    /** The owner of results about to be written here. {@code content} identifies the model, or is empty. */
    public Owner owner(Owner.Kind kind, String model, String content) {
        return new Owner(
                kind, model, content.isEmpty() ? "" : new Digest().add(content).finish(), source());
    }

    /** Relative, so that a project can move; hashed, so that results name no path. */
    private String source() {
        if (modelFile == null) {
            return "";
        }
        try {
            Path from = OutputFiles.directory(path).toRealPath();
            Path to = modelFile.toRealPath();
            boolean sameDrive = String.valueOf(from.getRoot()).equals(String.valueOf(to.getRoot()));
            Digest digest = new Digest();
            (sameDrive ? from.relativize(to) : to).forEach(step -> digest.add(step.toString()));
            return digest.finish();
        } catch (IOException e) {
            throw FileErrors.reading(modelFile, e);
        }
    }

    /**
     * @param earlier the owner of the existing file, if that is known
     * @throws KemiriException if {@code later} may not replace it
     */
    public void requireReplaceable(String name, Optional<Owner> earlier, Owner later) {
        if (earlier.isEmpty()) {
            requireReplaceable(name, file -> false);
        } else if (!overwrite && !later.mayReplace(earlier.get())) {
            throw occupied(earlier.get().describeTo(later));
        }
    }

    /** @throws KemiriException if there is such a file, and it is not what is about to be written again */
    public void requireReplaceable(String name, Predicate<Path> isOwn) {
        Path file = path.resolve(name);
        if (!overwrite && Files.exists(file) && !isOwn.test(file)) {
            throw occupied("a " + name + " that is not known to be of this model and this kind");
        }
    }

    private KemiriException occupied(String what) {
        return new KemiriException((path.toString().isEmpty() ? "this folder" : path) + " holds " + what
                + ".\n  Nothing was changed. Choose another folder, or replace that with --overwrite"
                + " (in Java, ResultFolder.overwriting()).");
    }
}
