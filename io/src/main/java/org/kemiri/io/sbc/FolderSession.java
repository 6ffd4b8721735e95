package org.kemiri.io.sbc;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.sbc.JournalLines.Header;
import org.kemiri.sbc.Criteria;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Simulation;
import org.kemiri.sbc.Store;

/** One run's hold on an {@link SbcFolder}. */
final class FolderSession implements Store.Session {
    private static final String JOURNAL = JournalFile.FILE;
    private static final List<String> REPORTS = List.of(RanksCsv.FILE, ReportJson.FILE, ReportHtml.FILE);

    private final Path folder;
    private final RunInfo info;
    private final OutputFiles.Lock lock;
    private final JournalFile journal;
    private @Nullable RanksCsv ranks;
    private @Nullable Criteria criteria;
    private boolean resumed;

    private FolderSession(Path folder, RunInfo info, OutputFiles.Lock lock) throws IOException {
        this.folder = folder;
        this.info = info;
        this.lock = lock;
        journal = new JournalFile(folder.resolve(JOURNAL));
    }

    static FolderSession open(Path folder, RunInfo info, boolean overwrite) {
        if (!overwrite && !Files.exists(folder.resolve(JOURNAL))) requireNoReports(folder);
        OutputFiles.Lock lock = OutputFiles.lock(folder);
        FolderSession session = null;
        boolean begun = false;
        try {
            session = new FolderSession(folder, info, lock);
            session.begin(overwrite);
            begun = true;
            return session;
        } catch (IOException e) {
            throw FileErrors.writing(folder.resolve(JOURNAL), e);
        } finally {
            if (session == null) lock.close();
            else if (!begun) session.close();
        }
    }

    private void begin(boolean overwrite) throws IOException {
        String first = overwrite ? null : journal.readLine();
        resumed = first != null;
        if (first != null) {
            requireSameInputs(first);
            requireNoOtherPage(folder);
        } else {
            if (!overwrite) requireNoReports(folder);
            for (String report : REPORTS) Files.deleteIfExists(folder.resolve(report));
            Files.deleteIfExists(folder.resolve(RunJson.FILE));
            journal.append(JournalLines.write(Header.of(info)));
        }
        ranks = new RanksCsv(folder.resolve(RanksCsv.FILE), info.quantities());
    }

    private static void requireNoReports(Path folder) {
        for (String report : REPORTS) {
            if (Files.exists(folder.resolve(report))) throw occupied(folder, "a " + report + " of unknown inputs");
        }
    }

    static void requireNoOtherPage(Path folder) {
        if (ReportHtml.isOtherPage(folder.resolve(ReportHtml.FILE))) {
            throw new KemiriException(folder + " holds a " + ReportHtml.FILE
                    + " that is not of an SBC run.\n  Nothing was changed. Move that file away.");
        }
    }

    private void requireSameInputs(String line) throws IOException {
        Header stored;
        try {
            stored = JournalLines.readHeader(line);
        } catch (JsonProcessingException e) {
            throw damaged(1);
        }
        if (stored.format() > JournalLines.FORMAT) {
            throw occupied(folder, "results in format " + stored.format() + ", from a later release of Kemiri");
        }
        List<String> changes = new ArrayList<>();
        Map<String, String> settings = Header.of(info).settings();
        for (String name : differences(stored.settings(), settings)) {
            changes.add(name + " was " + stored.settings().getOrDefault(name, "not set") + " and is now "
                    + settings.getOrDefault(name, "not set"));
        }
        for (String name : differences(stored.hashes(), info.hashes())) changes.add("the " + name + " changed");
        if (!stored.quantities().equals(info.quantities())) changes.add("the ranked quantities changed");
        if (!changes.isEmpty()) throw occupied(folder, "results of other inputs: " + String.join("; ", changes));
    }

    static Set<String> differences(Map<String, String> before, Map<String, String> now) {
        Set<String> names = new LinkedHashSet<>(now.keySet());
        names.addAll(before.keySet());
        names.removeIf(name -> Objects.equals(before.get(name), now.get(name)));
        return names;
    }

    @Override
    public void resume(Predicate<Simulation> wantsMore) {
        int number = 1;
        try {
            for (String line; resumed && (line = journal.readLine()) != null; number++) {
                Simulation simulation = JournalLines.readSimulation(line, number, info);
                Objects.requireNonNull(ranks).add(simulation);
                if (!wantsMore.test(simulation)) return;
            }
        } catch (JsonProcessingException e) {
            throw damaged(number + 1);
        } catch (IOException e) {
            throw cannotWrite(folder, e);
        }
    }

    @Override
    public void plan(Criteria planned) {
        criteria = planned;
        RunJson.write(Header.of(info), info, planned, folder);
    }

    @Override
    public void append(Simulation simulation) {
        try {
            journal.append(JournalLines.write(simulation));
            Objects.requireNonNull(ranks).add(simulation);
        } catch (IOException e) {
            throw cannotWrite(folder, e);
        }
    }

    @Override
    public Optional<Path> finish(SbcReport report) {
        try {
            Objects.requireNonNull(ranks).publish();
        } catch (IOException e) {
            throw cannotWrite(folder, e);
        }
        ReportJson.write(Header.of(info), report, Objects.requireNonNull(criteria), folder);
        return Optional.of(new ReportHtml().write(report, folder));
    }

    @Override
    public void close() {
        try (lock;
                journal) {
            if (ranks != null) ranks.close();
        } catch (IOException e) {
            throw cannotWrite(folder, e);
        }
    }

    private KemiriException damaged(int line) {
        return occupied(folder, "a " + JOURNAL + " whose line " + line + " is damaged");
    }

    private static KemiriException occupied(Path folder, String what) {
        return new KemiriException(folder + " holds " + what + ".\n  Nothing was changed. Choose another folder, or"
                + " replace these results with --overwrite (in Java, SbcFolder.overwriting()).");
    }

    private static KemiriException cannotWrite(Path folder, IOException e) {
        return new KemiriException(
                FileErrors.writing(folder, e).getMessage()
                        + "\n  The simulations saved so far are whole, and the same run will resume from them.",
                e);
    }
}
