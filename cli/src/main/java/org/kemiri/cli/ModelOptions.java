package org.kemiri.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.Model;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.io.DataFiles;
import org.kemiri.io.ModelFiles;
import org.kemiri.io.StanJson;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The model that a command works on, and its data. Each is read when first asked for. */
final class ModelOptions {
    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Parameters(index = "0", paramLabel = "MODEL", description = "A .stan program or a .java source file.")
    Path file;

    @Option(
            names = "--data",
            paramLabel = "FILE",
            description = "Stan JSON, an R dump, or a CSV or TSV table. May be repeated.")
    List<Path> dataFiles = new ArrayList<>();

    @Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            description = "One value, as in N=20 or x=[1,2], in place of any in a file.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = "--include-path",
            paramLabel = "DIR",
            description = "Where to look for #include files. May be repeated.")
    List<Path> includePaths = new ArrayList<>();

    @Option(
            names = "--drop-incomplete",
            description = "Leave out the rows of a table that lack a value, and say how many.")
    boolean dropIncomplete;

    @Option(
            names = "--order",
            paramLabel = "NAME=LABELS",
            description = "Every label of a column in order, as in pain=low,medium,high. May be repeated.")
    Map<String, String> orders = new LinkedHashMap<>();

    /** A column to read though the model may not declare it. Set it before the data are asked for. */
    @Nullable
    String key;

    private @Nullable Model model;
    private @Nullable Program program;
    private @Nullable Values data;

    /** If so, the notes on the files have been given, and the numbers that their labels get alone mean nothing. */
    private boolean hasNewRows;

    /** Another model, with the same data. */
    ModelOptions forFile(Path other) {
        ModelOptions options = new ModelOptions();
        options.command = command;
        options.file = other;
        options.dataFiles = dataFiles;
        options.settings = settings;
        options.includePaths = includePaths;
        options.dropIncomplete = dropIncomplete;
        options.orders = orders;
        options.key = key;
        return options;
    }

    Model model() {
        if (model == null) {
            model = load(file);
        }
        return model;
    }

    Program program() {
        if (program == null) {
            program = model().compile();
        }
        return program;
    }

    Values data() {
        if (data == null) {
            data = reader().withOverrides(overrides())
                    .withDropIncomplete(dropIncomplete)
                    .onNote(hasNewRows ? note -> {} : err()::println)
                    .read(dataFiles);
        }
        return data;
    }

    /** The data as rows that are new to a fit, which numbers their labels. */
    Values newRows() {
        hasNewRows = true;
        return reader().withOverrides(overrides())
                .withDropIncomplete(dropIncomplete)
                .onNote(err()::println)
                .readNewRows(dataFiles);
    }

    /** Reads files for the model, with its labels in the order given. */
    DataFiles reader() {
        DataFiles reader = DataFiles.of(program());
        if (key != null) reader = reader.withKey(key);
        for (Map.Entry<String, String> order : orders.entrySet()) {
            reader = reader.withOrder(order.getKey(), DataFiles.cells(order.getValue()));
        }
        return reader;
    }

    /** The model bound to its data. What it prints goes to standard error. */
    Posterior posterior(long seed) {
        checkSettings();
        Values given = data();
        try {
            return program().bind(given, seed, err()::println);
        } catch (DataException e) {
            // The model stops at the first variable that it lacks, which may be a size that another would have implied.
            List<String> absent =
                    new ArrayList<>(program().inputs().stream().map(Input::name).toList());
            absent.removeAll(given.names());
            throw absent.size() < 2
                    ? e
                    : new DataException(e.getMessage() + "\nNo --data or --set gives " + String.join(", ", absent), e);
        }
    }

    /** A misspelt name would otherwise leave the file's value in force. {@code others} read the same data. */
    void checkSettings(Model... others) {
        for (String name : settings.keySet()) {
            if (Stream.concat(Stream.of(program()), Stream.of(others).map(Model::compile))
                    .flatMap(reader -> reader.inputs().stream())
                    .noneMatch(input -> input.name().equals(name))) {
                throw new DataException("--set " + name + ": " + program().name() + " has no data of that name. It has "
                        + program().inputs().stream().map(Input::name).toList());
            }
        }
    }

    /** Loads another model, such as a generator, with the same include paths. */
    Model load(Path source) {
        return ModelFiles.load(source, includePaths, err()::println);
    }

    /** The model's file name without its extension. */
    String baseName() {
        String name = file.getFileName().toString();
        return name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }

    private Values overrides() {
        Values values = Values.empty();
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            values = values.withAll(StanJson.parseValue(setting.getKey(), setting.getValue()));
        }
        return values;
    }

    private PrintWriter err() {
        return command.commandLine().getErr();
    }
}
