package org.kemiri.cli;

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
import org.kemiri.io.ModelFiles;
import org.kemiri.sbc.Cluster;
import org.kemiri.sbc.Simulations;
import picocli.CommandLine;

/** A {@code kemiri sbc} command that other processes can repeat from copies of its files. */
public record SbcJob(List<String> arguments) {
    public SbcJob {
        arguments = List.copyOf(arguments);
    }

    /** Runs the command as {@code kemiri} does, but with its simulations on a cluster, and exits with its status. */
    public void runAndExit(Function<SbcJob, Cluster> cluster) {
        SbcCommand command = new SbcCommand();
        command.placement = sbc -> sbc.withCluster(cluster.apply(this));
        Main.exit((out, err) -> Main.execute(parser(command), out, err, arguments.toArray(String[]::new)));
    }

    /** The files that it reads, includes and neighbouring Java sources too, spelt as it would open them. */
    public Set<Path> files() {
        List<Path> named = new ArrayList<>();
        SbcCommand command = parse(path -> {
            named.add(path);
            return path;
        });
        Set<Path> files = new LinkedHashSet<>();
        for (Path path : named) {
            if (Files.isRegularFile(path)) files.addAll(ModelFiles.sources(path, command.model.includePaths));
        }
        return files;
    }

    /** Compiles the model and reads the data. {@code locate} finds the copy of each path in the arguments. */
    public Simulations prepare(UnaryOperator<Path> locate) {
        SbcCommand command = parse(locate);
        return command.options.sbc(command.model).prepare();
    }

    private SbcCommand parse(UnaryOperator<Path> locate) {
        SbcCommand command = new SbcCommand();
        // Warnings and notes are for the process that runs the command to print.
        Main.configure(parser(command))
                .setErr(new PrintWriter(Writer.nullWriter()))
                .registerConverter(Path.class, text -> locate.apply(Path.of(text)))
                .parseArgs(arguments.toArray(String[]::new));
        SamplerOptions sampler = command.options.sampler;
        if (SamplerOptions.isSource(sampler.text)) {
            sampler.text = locate.apply(Path.of(sampler.text)).toString();
        }
        return command;
    }

    private static CommandLine parser(SbcCommand command) {
        return new CommandLine(new Commands()).addSubcommand("sbc", command);
    }
}
