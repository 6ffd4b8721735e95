package org.kemiri.cli.cmdstan;

import java.nio.file.Path;
import java.util.List;
import org.kemiri.KemiriException;
import picocli.CommandLine;

/** Reads the options of CmdStan's tools. */
final class Options {
    /** Not a lambda, which would keep picocli's types out of the class-data archive. */
    private record PathConverter(Caller caller) implements CommandLine.ITypeConverter<Path> {
        @Override
        public Path convert(String name) {
            return caller.path(name);
        }
    }

    private Options() {}

    static void parse(Object tool, List<String> args, Caller caller) {
        CommandLine line = new CommandLine(tool).setExpandAtFiles(false).setOverwrittenOptionsAllowed(true);
        line.registerConverter(Path.class, new PathConverter(caller));
        try {
            line.parseArgs(args.toArray(new String[0]));
        } catch (CommandLine.ParameterException e) {
            throw new KemiriException(
                    "this is Kemiri, standing in for " + line.getCommandName() + ". " + e.getMessage(), e);
        }
    }
}
