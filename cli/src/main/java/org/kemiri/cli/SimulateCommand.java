package org.kemiri.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kemiri.Input;
import org.kemiri.KemiriException;
import org.kemiri.ModelException;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Recorder;
import org.kemiri.Values;
import org.kemiri.io.DataFiles;
import org.kemiri.io.StanJson;
import org.kemiri.io.draws.DrawFiles;
import org.kemiri.io.draws.SavedFit;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.results.Owner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        description = "Draw parameters from the prior, and data from the model.",
        footer = {
            "",
            "Prints each simulation as a line of JSON, which also serves as --data.",
            "",
            "Examples:",
            "  kemiri simulate linear.stan --data linear.json --given truth.json > fake.json",
            "  kemiri simulate linear.stan --data linear.json --draws 1000 --out prior"
        })
final class SimulateCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    ModelOptions model;

    @Option(
            names = "--draws",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "How many simulations (default: 1, or 1000 with --out).")
    @Nullable
    Integer draws;

    @Option(names = "--given", paramLabel = "FILE", description = "Values of parameters to hold fixed.")
    @Nullable
    Path givenFile;

    @Option(
            names = "--simulate",
            paramLabel = "NAME",
            split = ",",
            description = "The data to simulate (default: all that has a distribution).")
    List<String> simulated = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Write Stan CSV there and print a summary, in place of the JSON.")
    @Nullable
    Path folder;

    @Mixin
    OverwriteOption overwrite;

    @Mixin
    SeedOption seed;

    @Override
    public Integer call() {
        Program program = model.program();
        Values given = givenFile == null ? Values.empty() : DataFiles.read(givenFile);
        Set<String> fixed = new HashSet<>(given.names());
        program.inputs().stream().map(Input::name).forEach(fixed::remove);
        model.checkSettings();
        Posterior simulator = program.generator(simulated.isEmpty() ? program.observed() : Set.copyOf(simulated), fixed)
                .bind(
                        given.withAll(model.data()),
                        seed.value(),
                        spec.commandLine().getErr()::println)
                .onRejection(reason -> {
                    throw new ModelException("a simulation of " + program.name() + " failed: " + reason);
                });
        simulator.describeRedraws().ifPresent(spec.commandLine().getErr()::println);
        PrintWriter out = spec.commandLine().getOut();
        if (folder == null) {
            simulate(
                    simulator,
                    draws == null ? 1 : draws,
                    row -> print(simulator.data().withAll(simulator.layout().values(row)), out));
            return ExitStatus.OK;
        }
        OutputFiles.Lock lock = OutputFiles.lock(folder);
        try (lock) {
            DrawFiles.write(
                    Owner.Kind.SIMULATIONS,
                    program,
                    simulator.layout(),
                    1,
                    (chain, rows) -> simulate(simulator, draws == null ? 1000 : draws, rows),
                    overwrite.folder(folder, model));
            out.println(SavedFit.open(List.of(folder)).summary());
        }
        return ExitStatus.OK;
    }

    private void simulate(Posterior simulator, int count, Consumer<double[]> action) {
        SplittableRandom rng = new SplittableRandom(seed.value());
        Recorder recorder = simulator.newRecorder();
        double[] row = new double[simulator.layout().width()];
        for (int draw = 0; draw < count; draw++) {
            recorder.record(new double[0], rng, row);
            action.accept(row);
        }
    }

    private static void print(Values values, PrintWriter out) {
        try {
            StanJson.write(values, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        out.println();
        if (out.checkError()) {
            throw new KemiriException("cannot write to standard output");
        }
    }
}
