package org.kemiri.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.kemiri.io.ModelFiles;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.sbc.Cluster;
import org.kemiri.sbc.Simulations;
import org.kemiri.sbc.study.Fits;
import picocli.CommandLine;

/**
 * A command of many fits that other processes can repeat from copies of its files: {@code sbc}, or one of the studies
 * {@code design}, {@code score} and {@code sensitivity}.
 */
public record SbcJob(List<String> arguments) {
    public SbcJob {
        arguments = List.copyOf(arguments);
    }

    /** Runs the command as {@code kemiri} does, but with its fits on a cluster, and exits with its status. */
    public void runAndExit(Function<SbcJob, Cluster> ofSimulations, Function<SbcJob, Fits.Cluster> ofStudy) {
        CommandLine parser = parser();
        for (CommandLine each : parser.getSubcommands().values()) {
            Object command = each.getCommand();
            if (command instanceof SbcCommand sbc) sbc.placement = run -> run.withCluster(ofSimulations.apply(this));
            else ((StudyCommand) command).options().cluster = ofStudy.apply(this);
        }
        Main.exit((out, err) -> Main.execute(parser, out, err, arguments.toArray(String[]::new)));
    }

    public boolean isStudy() {
        return !arguments.get(0).equals("sbc");
    }

    /** The files that it reads, includes and neighbouring Java sources too, spelt as it would open them. */
    public Set<Path> files() {
        List<Path> named = new ArrayList<>();
        CommandLine command = parse(path -> {
            named.add(path);
            return path;
        });
        List<Path> includePaths = command.getParseResult().matchedOptionValue("--include-path", List.of());
        Set<Path> files = new LinkedHashSet<>();
        for (Path path : named) {
            if (Files.isRegularFile(path)) files.addAll(ModelFiles.sources(path, includePaths));
        }
        Path fit = command.getParseResult().matchedOptionValue("--fit", null);
        if (fit != null && Files.isDirectory(fit)) {
            try (Stream<Path> inside = Files.list(fit)) {
                // Reading a folder's lock would release it.
                inside.filter(file -> Files.isRegularFile(file) && !file.endsWith(".kemiri-lock"))
                        .forEach(files::add);
            } catch (IOException e) {
                throw FileErrors.reading(fit, e);
            }
        }
        return files;
    }

    /** For {@code sbc}: compiles the model and reads the data. {@code locate} finds the copy of each path in the arguments. */
    public Simulations prepare(UnaryOperator<Path> locate) {
        SbcCommand command = parse(locate).getCommand();
        return command.options.sbc(command.model).prepare();
    }

    /** The same for a study. */
    public Fits prepareStudy(UnaryOperator<Path> locate) {
        return parse(locate).<StudyCommand>getCommand().study().prepare();
    }

    private CommandLine parse(UnaryOperator<Path> locate) {
        // Warnings and notes are for the process that runs the command to print.
        CommandLine command = Main.configure(parser())
                .setErr(new PrintWriter(Writer.nullWriter()))
                .registerConverter(Path.class, text -> locate.apply(Path.of(text)))
                .parseArgs(arguments.toArray(String[]::new))
                .asCommandLineList()
                .get(1);
        SamplerOptions sampler = isStudy()
                ? command.<StudyCommand>getCommand().options().sampler
                : command.<SbcCommand>getCommand().options.sampler;
        if (SamplerOptions.isSource(sampler.text)) {
            sampler.text = locate.apply(Path.of(sampler.text)).toString();
        }
        return command;
    }

    private static CommandLine parser() {
        return new CommandLine(new Commands())
                .addSubcommand("sbc", new SbcCommand())
                .addSubcommand("design", new DesignCommand())
                .addSubcommand("score", new ScoreCommand())
                .addSubcommand("sensitivity", new SensitivityCommand());
    }
}
