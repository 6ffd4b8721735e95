package org.kemiri.cli;

import java.nio.file.Path;
import org.kemiri.io.results.ResultFolder;
import picocli.CommandLine.Option;

/** Whether a command may replace results that are not its own. */
final class OverwriteOption {
    @Option(names = "--overwrite", description = "Replace another model's results, or another kind, in --out.")
    boolean given;

    ResultFolder folder(Path path) {
        return given ? ResultFolder.at(path).overwriting() : ResultFolder.at(path);
    }

    ResultFolder folder(Path path, ModelOptions model) {
        return folder(path).withModelFile(model.file);
    }
}
