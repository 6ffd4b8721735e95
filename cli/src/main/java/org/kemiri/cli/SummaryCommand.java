package org.kemiri.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.kemiri.io.draws.SavedFit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Summarise and diagnose Stan CSV files from Kemiri or CmdStan.",
        footer = {
            "",
            "Exits 3 if the fit should not be trusted.",
            "",
            "Examples:",
            "  kemiri summary fit --all",
            "  kemiri summary output_*.csv --report"
        })
final class SummaryCommand implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "A file for each chain, or a folder of them.")
    List<Path> files;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The folder for the report (default: that of the first file).")
    @Nullable
    Path out;

    @Mixin
    OverwriteOption overwrite;

    @Mixin
    SummaryOptions options;

    @Override
    public Integer call() {
        SavedFit fit = SavedFit.open(files);
        Path folder = out != null ? out : fit.chains().get(0).file().resolveSibling("");
        options.requireRoom(overwrite.folder(folder), fit.model());
        return options.show(fit.summary(), () -> fit, folder);
    }
}
