package org.kemiri.cli;

import java.nio.file.Path;
import java.util.function.Supplier;
import org.kemiri.io.draws.FitReport;
import org.kemiri.io.draws.SavedFit;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.results.ResultFolder;
import org.kemiri.sampler.Summary;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** How a summary of draws is shown. */
final class SummaryOptions {
    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(names = "--all", description = "List every element of large variables.")
    boolean all;

    @Option(names = "--report", description = "Also write report.html, with densities, traces, rank plots and pairs.")
    boolean report;

    @Option(names = "--mcse", description = "Also list the Monte Carlo errors of sds and quantiles.")
    boolean mcse;

    /** Refuses, before any work is done, if the report would replace some other page. */
    void requireRoom(ResultFolder folder, String model) {
        if (report) {
            FitReport.requireRoom(folder, model);
        }
    }

    /** Prints {@code summary}, writes any report to {@code folder}, and returns the exit status for the fit. */
    int show(Summary summary, Supplier<SavedFit> files, Path folder) {
        command.commandLine()
                .getOut()
                .println((all ? summary.format(Integer.MAX_VALUE) : summary.toString()).stripTrailing());
        if (mcse) {
            command.commandLine().getOut().println("\n" + summary.formatErrors());
        }
        if (report) {
            Path page = OutputFiles.directory(folder).resolve(FitReport.FILE_NAME);
            FitReport.write(files.get(), summary, page);
            command.commandLine().getErr().println("Wrote " + page);
        }
        return summary.isReliable() ? ExitStatus.OK : ExitStatus.UNRELIABLE;
    }
}
