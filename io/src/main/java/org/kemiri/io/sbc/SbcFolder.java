package org.kemiri.io.sbc;

import java.nio.file.Path;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.Store;

/**
 * A folder for a run's results: {@code report.html}, {@code report.json}, {@code ranks.csv}, and the
 * journal from which the same run resumes. Results of other inputs are left whole unless {@link
 * #overwriting()} is chosen.
 */
public final class SbcFolder implements Store {
    private final Path folder;
    private final boolean overwrite;

    private SbcFolder(Path folder, boolean overwrite) {
        this.folder = folder;
        this.overwrite = overwrite;
    }

    /** The folder is created if it is missing. */
    public static SbcFolder at(Path folder) {
        return new SbcFolder(folder, false);
    }

    /** Discards whatever results the folder holds. */
    public SbcFolder overwriting() {
        return new SbcFolder(folder, true);
    }

    /**
     * The run that the folder holds, from any release. It needs no model, and changes nothing.
     *
     * @throws org.kemiri.DataException if there is none, or it is damaged
     */
    public StoredRun read() {
        return FolderReader.read(folder);
    }

    /** Like {@link #read()}, and writes the run's reports again. */
    public StoredRun writeReports() {
        return FolderReader.rewrite(folder);
    }

    @Override
    public Session open(RunInfo info) {
        return FolderSession.open(folder, info, overwrite);
    }
}
