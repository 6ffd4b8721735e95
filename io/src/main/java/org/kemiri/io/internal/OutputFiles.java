package org.kemiri.io.internal;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;

/** Writes results so that a failure leaves earlier ones whole. */
public final class OutputFiles {
    private static final String LOCK = ".kemiri-lock";

    /** This process's locks. POSIX drops one when any channel to its file closes, so a rival here must not open it. */
    private static final Map<Path, FileChannel> HELD = new HashMap<>();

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

    /** Writes a CSV file as {@link #replace} does. */
    public static void replaceCsv(Path file, Consumer<CsvWriter> records) {
        replace(file, out -> {
            try (CsvWriter csv =
                    CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out)) {
                records.accept(csv);
            }
        });
    }

    /**
     * Creates {@code directory} if it is missing and keeps other runs out of it.
     *
     * @throws KemiriException if another run is writing there
     */
    public static Lock lock(Path directory) {
        try {
            Path file = directory(directory).toRealPath().resolve(LOCK);
            FileChannel channel = acquire(file);
            if (channel == null) {
                throw new KemiriException(
                        "another run is writing to " + directory + ". Wait for it, or choose another folder");
            }
            return () -> release(file, channel);
        } catch (IOException e) {
            throw FileErrors.writing(directory, e);
        }
    }

    /** Creates the first of the folders {@code name}, {@code name-2}, ... that is free. No two callers get the same. */
    public static Path newDirectory(String name) {
        for (int number = 1; ; number++) {
            Path folder = Path.of(number == 1 ? name : name + "-" + number);
            try {
                return Files.createDirectory(folder);
            } catch (FileAlreadyExistsException taken) {
                // Try the next.
            } catch (IOException e) {
                throw FileErrors.writing(folder, e);
            }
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

    private static synchronized @Nullable FileChannel acquire(Path file) throws IOException {
        if (HELD.containsKey(file)) {
            return null;
        }
        FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (channel.tryLock() != null) {
                HELD.put(file, channel);
            }
        } catch (OverlappingFileLockException heldInAnotherClassLoader) {
            return null;
        } finally {
            if (!HELD.containsKey(file)) {
                channel.close();
            }
        }
        return HELD.get(file);
    }

    private static synchronized void release(Path file, FileChannel channel) {
        HELD.remove(file, channel);
        try {
            channel.close();
        } catch (IOException e) {
            throw FileErrors.writing(file, e);
        }
    }
}
