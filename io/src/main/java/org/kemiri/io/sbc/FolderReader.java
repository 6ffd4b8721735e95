package org.kemiri.io.sbc;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.sbc.JournalLines.Header;
import org.kemiri.io.sbc.RunJson.Account;
import org.kemiri.io.sbc.RunJson.Outcome;
import org.kemiri.sbc.Criteria;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Simulation;
import org.kemiri.sbc.internal.report.Tally;

/** Judges the simulations of a folder again, with no model. */
final class FolderReader {
    private final Path folder;
    private final JournalFile journal;
    private final Header header;
    private final Account account;

    private FolderReader(Path folder, JournalFile journal) throws IOException {
        this.folder = folder;
        this.journal = journal;
        header = readHeader();
        Optional<Account> begun = readAccount(RunJson.FILE);
        // A run that was killed leaves the reports of the run before it.
        Optional<Account> finished = readAccount(ReportJson.FILE)
                .filter(report -> begun.isEmpty() || begun.get().criteria().equals(report.criteria()));
        account = finished.isPresent() ? finished.get() : begun.isPresent() ? begun.get() : fromJournalAlone();
    }

    static StoredRun read(Path folder) {
        try (JournalFile journal = JournalFile.forReading(requireJournal(folder))) {
            return new FolderReader(folder, journal).judge(null);
        } catch (IOException e) {
            throw FileErrors.reading(folder.resolve(JournalFile.FILE), e);
        }
    }

    static StoredRun rewrite(Path folder) {
        Path file = requireJournal(folder);
        OutputFiles.Lock lock = OutputFiles.lock(folder);
        try (lock;
                JournalFile journal = JournalFile.forReading(file)) {
            FolderSession.requireNoOtherPage(folder);
            return new FolderReader(folder, journal).rewrite();
        } catch (IOException e) {
            throw FileErrors.writing(folder, e);
        }
    }

    private StoredRun rewrite() throws IOException {
        try (RanksCsv ranks = new RanksCsv(folder.resolve(RanksCsv.FILE), header.quantities())) {
            StoredRun run = judge(ranks);
            ranks.publish();
            // report.json is the only record of a verdict that this release would not give.
            if (run.isConfirmed()) ReportJson.write(header, run.report(), account.criteria(), folder);
            ReportHtml.write(run.report(), run.preface(), folder);
            return run;
        }
    }

    private StoredRun judge(@Nullable RanksCsv ranks) throws IOException {
        Tally tally = new Tally(account.info(), account.criteria());
        Outcome outcome = account.outcome().filter(ended -> !ended.partial()).orElse(null);
        while (outcome == null ? tally.wantsMore() : tally.count() < outcome.simulations()) {
            String line = journal.readLine();
            if (line == null) {
                if (outcome == null) break;
                throw new DataException(folder.resolve(JournalFile.FILE) + " has lost simulations: it holds "
                        + tally.count() + ", but " + ReportJson.FILE + " covers " + outcome.simulations());
            }
            Simulation simulation = readSimulation(line, tally.count() + 1, account.info());
            tally.add(simulation);
            if (ranks != null) ranks.add(simulation);
        }
        SbcReport report = tally.report();
        return outcome == null
                ? new StoredRun(report.verdict(), report.ending() == SbcReport.Ending.INTERRUPTED, report)
                : new StoredRun(outcome.verdict(), false, report);
    }

    private Simulation readSimulation(String line, int number, RunInfo info) throws IOException {
        try {
            return JournalLines.readSimulation(line, number, info);
        } catch (JsonProcessingException e) {
            throw damaged(number + 1);
        }
    }

    private Header readHeader() throws IOException {
        String line = journal.readLine();
        try {
            Header found = JournalLines.readHeader(line == null ? "" : line);
            if (found.format() > JournalLines.FORMAT) {
                throw new DataException(
                        folder + " holds results in format " + found.format() + ". Open them with a later Kemiri");
            }
            return found;
        } catch (JsonProcessingException e) {
            throw damaged(1);
        }
    }

    private Optional<Account> readAccount(String name) throws IOException {
        try {
            return RunJson.read(folder.resolve(name), header);
        } catch (JsonProcessingException e) {
            throw new DataException(
                    folder.resolve(name)
                            + " is damaged, or is of another run. Move it away, and the report will be made without it",
                    e);
        }
    }

    /** All that the first release left of a run that was killed. */
    private Account fromJournalAlone() throws IOException {
        int simulations = -1;
        try (JournalFile again = JournalFile.forReading(folder.resolve(JournalFile.FILE))) {
            while (again.readLine() != null) simulations++;
        }
        RunInfo.Origin origin = header.hashes().containsKey("generator")
                ? RunInfo.Origin.GENERATOR
                : header.hashes().containsKey("file of data sets") ? RunInfo.Origin.DATASETS : RunInfo.Origin.MODEL;
        String note =
                "Only the journal is left. It does not say whether the run finished, or whether the model reads its data.";
        RunInfo info = header.info("The model", origin, List.of("(not recorded)"), List.of(), List.of(), List.of(note));
        return new Account(info, Criteria.of(simulations), Optional.empty());
    }

    private static Path requireJournal(Path folder) {
        Path file = folder.resolve(JournalFile.FILE);
        if (Files.isRegularFile(file)) return file;
        throw new DataException(folder + " holds no SBC results: there is no " + file
                + ". Give a folder that sbc --out wrote; a folder of draws is for summary");
    }

    private DataException damaged(int line) {
        return new DataException("line " + line + " of " + folder.resolve(JournalFile.FILE) + " is damaged");
    }
}
