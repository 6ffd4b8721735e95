package org.kemiri.cli;

import java.nio.file.Path;
import org.kemiri.io.results.Owner;
import org.kemiri.io.results.ResultFile;
import org.kemiri.io.results.ResultFolder;
import org.kemiri.io.sbc.FitJournal;
import picocli.CommandLine.Option;

/** Whether a command may replace results that are not its own. */
final class OverwriteOption {
    @Option(names = "--overwrite", description = "Replace another model's results, or another kind, in --out.")
    boolean given;

    /** Claims a file for a model's results, before the work that gives them. */
    static ResultFile claim(Path path, boolean overwrite, ModelOptions model, Owner.Kind kind, String name) {
        OverwriteOption option = new OverwriteOption();
        option.given = overwrite;
        ResultFolder folder = option.folder(path, model);
        Owner owner = folder.owner(kind, model.program().name(), model.program().fingerprint());
        return ResultFile.claim(folder, name, owner, file -> false);
    }

    /** For the refits behind results that this model may replace. */
    FitJournal journal(Path path) {
        return given ? FitJournal.at(path).overwriting() : FitJournal.at(path).followingChanges();
    }

    ResultFolder folder(Path path) {
        return given ? ResultFolder.at(path).overwriting() : ResultFolder.at(path);
    }

    ResultFolder folder(Path path, ModelOptions model) {
        return folder(path).withModelFile(model.file);
    }
}
