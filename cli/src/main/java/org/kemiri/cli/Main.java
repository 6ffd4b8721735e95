package org.kemiri.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntBiFunction;
import org.kemiri.InitializationException;
import org.kemiri.cli.cmdstan.Caller;
import org.kemiri.cli.cmdstan.CmdStan;
import org.kemiri.cli.cmdstan.Server;
import picocli.CommandLine;

/** The {@code kemiri} command. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        // picocli would otherwise load java.sql, java.time and java.net to register converters that no option uses.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time|net)\\..*");
        System.setProperty("picocli.disable.closures", "true");
        exit((out, err) -> run(out, err, args));
    }

    /** Runs {@code command} on the standard streams, and exits with its status. */
    static void exit(ToIntBiFunction<PrintWriter, PrintWriter> command) {
        PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        int status = command.applyAsInt(out, err);
        if (out.checkError() && status != ExitStatus.BAD_INPUT && status != ExitStatus.BUG) {
            err.println("error: cannot write to standard output");
            status = ExitStatus.BAD_INPUT;
        }
        System.exit(status);
    }

    /** Runs one command, with results on {@code out} and all else on {@code err}, and returns its exit status. */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        try {
            if (args.length == 4 && args[0].equals(CmdStan.COMMAND) && args[1].equals(Server.TOOL)) {
                new Server(Path.of(args[2]), Main::runAsCmdStan).serve(Long.parseLong(args[3]), out);
                return ExitStatus.OK;
            } else if (args.length > 0 && args[0].equals(CmdStan.COMMAND)) {
                return runAsCmdStan(Arrays.asList(args).subList(1, args.length), Caller.thisProcess(out, err));
            } else if (args.length == 1 && args[0].equals(Rehearsal.COMMAND)) {
                return Rehearsal.run(out, err) ? ExitStatus.OK : ExitStatus.FAILED;
            } else if (args.length > 0 && args[0].equals("help")) {
                return args.length == 1 ? run(out, err, "--help") : run(out, err, args[1], "--help");
            }
            return execute(Commands.forArguments(args), out, err, args);
        } catch (IOException | RuntimeException | Error failure) {
            return Failures.report(failure, "error: ", err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    static CommandLine configure(CommandLine parser) {
        return parser.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    }

    static int execute(CommandLine parser, PrintWriter out, PrintWriter err, String... args) {
        try {
            Handlers handlers = new Handlers(err);
            return configure(parser)
                    .setOut(out)
                    .setErr(err)
                    .setParameterExceptionHandler(handlers)
                    .setExecutionExceptionHandler(handlers)
                    .execute(args);
        } catch (Error failure) {
            return Failures.report(failure, "error: ", err);
        }
    }

    /** CmdStan knows only the statuses 0 and 1, and its clients show only the lines that start with "Exception". */
    private static int runAsCmdStan(List<String> args, Caller caller) {
        try {
            return CmdStan.run(args, caller) ? 0 : 1;
        } catch (RuntimeException | Error failure) {
            StringWriter message = new StringWriter();
            String prefix = failure instanceof InitializationException ? "Initialization failed: " : "";
            Failures.report(failure, prefix, new PrintWriter(message, true));
            message.toString().lines().forEach(line -> caller.err().println("Exception: " + line));
            return 1;
        }
    }
}
