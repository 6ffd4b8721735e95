package org.kemiri.cli.cmdstan;

import java.util.List;
import org.kemiri.KemiriException;
import picocli.CommandLine;

/** Reads the options of CmdStan's tools. */
final class Options {
    private Options() {}

    static void parse(Object tool, List<String> args) {
        CommandLine line = new CommandLine(tool).setExpandAtFiles(false).setOverwrittenOptionsAllowed(true);
        try {
            line.parseArgs(args.toArray(new String[0]));
        } catch (CommandLine.ParameterException e) {
            throw new KemiriException(
                    "this is Kemiri, standing in for " + line.getCommandName() + ". " + e.getMessage(), e);
        }
    }
}
