package org.kemiri.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.kemiri.ModelException;
import org.kemiri.cli.cmdstan.ModelExecutable;
import org.kemiri.stan.Stan;
import org.kemiri.stan.StanCode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = "Write an executable that behaves as a compiled CmdStan model.",
        footer = {
            "",
            "Example:",
            "  kemiri build linear.stan --out linear",
            "  ./linear sample data file=linear.json output file=draws.csv"
        })
final class BuildCommand implements Callable<Integer> {
    private static final String EXTENSION = ".stan";

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "MODEL", description = "A .stan program.")
    Path file;

    @Option(
            names = "--out",
            paramLabel = "EXE",
            description = "The file to write (default: the program's name without .stan).")
    @Nullable
    Path out;

    @Option(
            names = "--include-path",
            paramLabel = "DIR",
            description = "Where to look for #include files. May be repeated.")
    List<Path> includePaths = new ArrayList<>();

    @Override
    public Integer call() {
        String name = file.toString();
        if (!name.endsWith(EXTENSION)) {
            throw new ModelException("build takes a program whose name ends in " + EXTENSION + ", but got " + file);
        }
        StanCode code = Stan.read(file, includePaths);
        code.oldSyntaxWarning().ifPresent(spec.commandLine().getErr()::println);
        ModelExecutable.write(code, out != null ? out : Path.of(name.substring(0, name.length() - EXTENSION.length())));
        return ExitStatus.OK;
    }
}
