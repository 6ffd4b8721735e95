package org.kemiri.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.kemiri.KemiriException;

/** Writes results so that a failure leaves earlier ones whole. */
public final class OutputFiles {
    private static final String LOCK = ".kemiri-lock";

    /** Writes the text of a file. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    /** The sole use of a folder. It also ends when the process does. */
    public interface Lock extends AutoCloseable {
        @Override
        void close();
    }

    private OutputFiles() {}

    /** Creates {@code directory} if it is missing, and returns it. */
    public static Path directory(Path directory) {
        try {
            return Files.isDirectory(directory) ? directory : Files.createDirectories(directory);
        } catch (IOException e) {
            throw FileErrors.writing(directory, e);
        }
    }

    /** Writes {@code file} in UTF-8. It holds either its old text or all of the new, whatever goes wrong. */
    public static void replace(Path file, Content content) {
        Path partial = partial(file);
        try {
            try (Writer out = Files.newBufferedWriter(partial)) {
                content.writeTo(out);
            }
            publish(file);
        } catch (IOException e) {
            throw FileErrors.writing(file, e);
        } catch (UncheckedIOException e) {
            throw FileErrors.writing(file, Objects.requireNonNull(e.getCause()));
        } finally {
            partial.toFile().delete();
        }
    }

    /**
     * Creates {@code directory} if it is missing and keeps other runs out of it.
     *
     * @throws KemiriException if another run is writing there
     */
    public static Lock lock(Path directory) {
        Path file = directory(directory).resolve(LOCK);
        try {
            FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (!acquire(channel)) {
                channel.close();
                throw new KemiriException(
                        "another run is writing to " + directory + ". Wait for it, or choose another folder");
            }
            return () -> {
                try {
                    channel.close();
                } catch (IOException e) {
                    throw FileErrors.writing(file, e);
                }
            };
        } catch (IOException e) {
            throw FileErrors.writing(directory, e);
        }
    }

    /** Where {@code file} grows until it is complete. */
    public static Path partial(Path file) {
        return file.resolveSibling(file.getFileName() + ".partial");
    }

    /** Puts the {@link #partial} file in the place of {@code file}, in one step. */
    public static void publish(Path file) throws IOException {
        Files.move(partial(file), file, StandardCopyOption.ATOMIC_MOVE);
    }

    private static boolean acquire(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException heldByThisProcess) {
            return false;
        }
    }
}
