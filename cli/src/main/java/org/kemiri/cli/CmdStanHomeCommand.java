package org.kemiri.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.kemiri.cli.cmdstan.Home;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = "Write a folder that CmdStanPy and CmdStanR take for a CmdStan installation.",
        footer = {
            "",
            "Example:",
            "  kemiri cmdstan-home ~/kemiri-cmdstan",
            "  CMDSTAN=~/kemiri-cmdstan python analysis.py"
        })
final class CmdStanHomeCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "A new or empty folder, or one that this command wrote before.")
    Path folder;

    @Override
    public Integer call() {
        Home.write(folder);
        spec.commandLine()
                .getOut()
                .println("Wrote " + folder + ". To use it, set CMDSTAN to "
                        + folder.toAbsolutePath().normalize());
        return ExitStatus.OK;
    }
}
