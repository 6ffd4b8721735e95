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
import org.kemiri.Layout;
import org.kemiri.ModelException;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Recorder;
import org.kemiri.Values;
import org.kemiri.internal.audit.Derived;
import org.kemiri.io.DataFiles;
import org.kemiri.io.StanJson;
import org.kemiri.io.draws.DrawFiles;
import org.kemiri.io.draws.SavedFit;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.results.Owner;
import org.kemiri.sbc.Generator;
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

    @Option(
            names = "--generator",
            paramLabel = "FILE",
            description = "A .stan program of _rng calls, or a .java Generator, to draw in place of the model.")
    @Nullable
    Path generator;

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
        Values data = given.withAll(model.data());
        Source source = generator == null ? derived(data, fixed) : supplied(generator, data, fixed);
        PrintWriter out = spec.commandLine().getOut();
        if (folder == null) {
            simulate(
                    source,
                    draws == null ? 1 : draws,
                    row -> print(source.data().withAll(source.layout().values(row)), out));
            return ExitStatus.OK;
        }
        OutputFiles.Lock lock = OutputFiles.lock(folder);
        try (lock) {
            DrawFiles.write(
                    Owner.Kind.SIMULATIONS,
                    program,
                    source.layout(),
                    1,
                    (chain, rows) -> simulate(source, draws == null ? 1000 : draws, rows),
                    overwrite.folder(folder, model));
            out.println(SavedFit.open(List.of(folder)).summary());
        }
        return ExitStatus.OK;
    }

    /** @param data what each simulation is printed with */
    private record Source(Values data, Layout layout, Recorder recorder) {}

    private Source derived(Values data, Set<String> fixed) {
        Program program = model.program();
        model.checkSettings();
        Set<String> outcomes = simulated.isEmpty() ? program.observed() : Set.copyOf(simulated);
        Program forwards = program.generator(outcomes, fixed);
        Posterior simulator = forwards.bind(
                        data, seed.value(), spec.commandLine().getErr()::println)
                .onRejection(reason -> {
                    throw new ModelException("a simulation of " + program.name() + " failed: " + reason);
                });
        List<String> ways = ((Derived) forwards).ways();
        if (!ways.stream().allMatch(way -> way.startsWith("Drawn forwards:"))) {
            spec.commandLine().getErr().println(String.join(" ", ways));
            if (outcomes.isEmpty() && !program.inputs().isEmpty()) {
                spec.commandLine()
                        .getErr()
                        .println(
                                "No data are simulated, so any term on the data counts as prior. Name the outcome with --simulate.");
            }
        }
        simulator.describeRedraws().ifPresent(spec.commandLine().getErr()::println);
        return new Source(simulator.data(), simulator.layout(), simulator.newRecorder());
    }

    private Source supplied(Path file, Values data, Set<String> fixed) {
        if (!simulated.isEmpty()) {
            throw new KemiriException("a generator simulates all that it outputs: leave out --simulate");
        }
        Generator supplied = GeneratorOptions.load(file, model, fixed);
        Values first = supplied.generate(data, new SplittableRandom(seed.value()));
        var columns = new Layout.Builder();
        first.names()
                .forEach(name -> columns.add(
                        name,
                        Layout.Role.GENERATED,
                        first.get(name).isInteger(),
                        first.get(name).sizes()));
        Layout layout = columns.build();
        return new Source(data, layout, (unused, rng, row) -> {
            Values values = supplied.generate(data, rng);
            for (Layout.Entry entry : layout.entries()) {
                NdArray value = values.find(entry.name())
                        .filter(found -> found.sizes().equals(entry.sizes()))
                        .orElseThrow(() -> new KemiriException(file + " must give " + entry.name() + " the sizes "
                                + entry.sizes() + " in every simulation"));
                System.arraycopy(value.toDoubles(), 0, row, entry.offset(), entry.length());
            }
        });
    }

    private void simulate(Source source, int count, Consumer<double[]> action) {
        SplittableRandom rng = new SplittableRandom(seed.value());
        double[] row = new double[source.layout().width()];
        for (int draw = 0; draw < count; draw++) {
            source.recorder().record(new double[0], rng, row);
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
