package org.kemiri.cli;

import java.util.List;
import java.util.concurrent.Callable;
import org.kemiri.KemiriException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The launcher does this command's work, in {@code lib/run.sh}, since a JVM cannot replace itself with another program. */
@Command(
        description = "Run a CmdStan client with CMDSTAN set, and one warm JVM for all its fits.",
        footer = {
            "",
            "The output and the exit status are the command's own.",
            "",
            "Examples:",
            "  kemiri run python analysis.py",
            "  kemiri run Rscript analysis.R"
        })
final class RunCommand implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "COMMAND", description = "A program and its arguments.")
    List<String> command;

    @Override
    public Integer call() {
        throw new KemiriException(
                "run works only through the launcher bin/kemiri, in a POSIX shell. On Windows, use WSL to run "
                        + command.get(0));
    }
}
