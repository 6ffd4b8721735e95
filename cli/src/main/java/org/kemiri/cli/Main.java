package org.kemiri.cli;

import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code kemiri} command. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        // picocli would otherwise load java.sql, java.time and java.net to register converters that no option uses.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time|net)\\..*");
        System.setProperty("picocli.disable.closures", "true");
        PrintWriter out = new PrintWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8), true);
        PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, StandardCharsets.UTF_8), true);
        System.exit(run(out, err, args));
    }

    /** Runs one command, with results on {@code out} and all else on {@code err}, and returns its exit status. */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        try {
            return Commands.forArguments(args)
                    .setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setParameterExceptionHandler((mistake, all) -> explainUsage(mistake, err))
                    .setExecutionExceptionHandler(
                            (failure, command, parsed) -> Failures.report(failure, "error: ", err))
                    .execute(args);
        } catch (RuntimeException | Error failure) {
            return Failures.report(failure, "error: ", err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static int explainUsage(ParameterException mistake, PrintWriter err) {
        CommandLine command = mistake.getCommandLine();
        err.println("error: " + mistake.getMessage());
        UnmatchedArgumentException.printSuggestions(mistake, err);
        err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return ExitStatus.BAD_INPUT;
    }
}
