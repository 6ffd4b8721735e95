package org.kemiri.cli;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.kemiri.io.sbc.SbcFolder;
import org.kemiri.io.sbc.StoredRun;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = "Print the verdict of stored SBC results, and write their reports again.",
        footer = {"", "Needs no model, and exits as that run did.", "", "Example:", "  kemiri report results"})
final class ReportCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "A folder that sbc --out wrote, with any release.")
    Path folder;

    @Override
    public Integer call() {
        SbcFolder stored = SbcFolder.at(folder);
        boolean writable = Files.isWritable(folder);
        StoredRun run = writable ? stored.writeReports() : stored.read();
        PrintWriter out = spec.commandLine().getOut();
        out.println(run);
        if (writable) out.println("  Report: " + folder.resolve("report.html"));
        else spec.commandLine().getErr().println(folder + " cannot be written, so its reports are unchanged");
        return run.partial() ? ExitStatus.INTERRUPTED : ExitStatus.of(run.verdict());
    }
}
