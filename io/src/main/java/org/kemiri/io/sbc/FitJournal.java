package org.kemiri.io.sbc;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.kemiri.KemiriException;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.internal.Version;
import org.kemiri.sbc.study.Fits;

/**
 * Keeps the fits of a study in a folder, as {@code design.jsonl}, {@code cross-validation.jsonl} or {@code
 * sensitivity.jsonl}. The same study resumes from them, also with more settings or simulations. Fits of other inputs are
 * left whole, unless another way is chosen.
 */
public final class FitJournal implements Fits.Journal {
    private enum Replaces {
        NOTHING,
        OTHER_INPUTS,
        ANYTHING
    }

    private final Path folder;
    private final Replaces replaces;

    private FitJournal(Path folder, Replaces replaces) {
        this.folder = folder;
        this.replaces = replaces;
    }

    /** The folder is created if it is missing. */
    public static FitJournal at(Path folder) {
        return new FitJournal(folder, Replaces.NOTHING);
    }

    /** Resumes if it can, and starts afresh if the inputs have changed. */
    public FitJournal followingChanges() {
        return new FitJournal(folder, Replaces.OTHER_INPUTS);
    }

    /** Starts afresh, whatever the file holds. */
    public FitJournal overwriting() {
        return new FitJournal(folder, Replaces.ANYTHING);
    }

    @Override
    public Session open(Fits fits, Consumer<Fits.Result> stored) {
        Path path = folder.resolve(fits.title().split(" ", 2)[0] + ".jsonl");
        Map<String, String> inputs = new LinkedHashMap<>(fits.inputs());
        inputs.put("release of Kemiri", Version.current());
        OutputFiles.Lock lock = OutputFiles.lock(folder);
        boolean begun = false;
        try {
            boolean resumes = replaces != Replaces.ANYTHING && read(path, inputs, stored);
            Open session = new Open(path, new JournalFile(path), lock);
            try {
                // Reading a line keeps what the file holds.
                if (resumes) session.file.readLine();
                else session.file.append(FitLines.write(inputs));
                begun = true;
                return session;
            } finally {
                if (!begun) session.file.close();
            }
        } catch (IOException e) {
            throw FileErrors.writing(path, e);
        } finally {
            if (!begun) lock.close();
        }
    }

    /** Returns whether the file is of these inputs. */
    private boolean read(Path path, Map<String, String> inputs, Consumer<Fits.Result> stored) throws IOException {
        if (path.toFile().length() == 0) return false;
        int number = 1;
        try (JournalFile file = JournalFile.forReading(path)) {
            Map<String, String> before = FitLines.readInputs(Objects.requireNonNullElse(file.readLine(), ""));
            List<String> changes = FolderSession.differences(before, inputs).stream()
                    .map(name -> "the " + name + " changed")
                    .toList();
            if (!changes.isEmpty()) {
                if (replaces == Replaces.OTHER_INPUTS) return false;
                throw occupied("results of other inputs: " + String.join("; ", changes));
            }
            for (String line; (line = file.readLine()) != null; ) {
                number++;
                stored.accept(FitLines.readResult(line));
            }
            return true;
        } catch (JsonProcessingException e) {
            throw occupied("a " + path.getFileName() + " whose line " + number + " is damaged");
        }
    }

    private KemiriException occupied(String what) {
        return new KemiriException(folder + " holds " + what + ".\n  Nothing was changed. Choose another folder, or"
                + " replace these results with --overwrite (in Java, FitJournal.overwriting()).");
    }

    private record Open(Path path, JournalFile file, OutputFiles.Lock lock) implements Session {
        @Override
        public void append(Fits.Result result) {
            try {
                file.append(FitLines.write(result));
            } catch (IOException e) {
                throw FileErrors.writing(path, e);
            }
        }

        @Override
        public void close() {
            try (lock) {
                file.close();
            } catch (IOException e) {
                throw FileErrors.writing(path, e);
            }
        }
    }
}
