package org.kemiri.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Table;
import org.kemiri.Values;

/**
 * Reads a program's data from Stan JSON, R dumps, and CSV or TSV tables, choosing by each file's extension. Immutable.
 *
 * <pre>{@code
 * Values data = DataFiles.of(program).read(List.of(Path.of("sales.csv"), Path.of("priors.json")));
 * }</pre>
 */
public final class DataFiles {
    private static final Set<String> TABLES = Set.of("csv", "tsv", "tab", "txt");
    private static final int LABELS_SHOWN = 12;

    private final Program program;
    private final Values overrides;
    private final boolean dropIncomplete;
    private final Consumer<String> notes;

    private DataFiles(Program program, Values overrides, boolean dropIncomplete, Consumer<String> notes) {
        this.program = program;
        this.overrides = overrides;
        this.dropIncomplete = dropIncomplete;
        this.notes = notes;
    }

    /** A reader of the data that {@code program} declares. */
    public static DataFiles of(Program program) {
        return new DataFiles(program, Values.empty(), false, note -> {});
    }

    /** Every variable in a JSON or R dump file. */
    public static Values read(Path file) {
        return read(file, name -> true);
    }

    /** As {@link #read(Path)}, but only the variables that are {@code used} need be well formed. */
    public static Values read(Path file, Predicate<String> used) {
        return read(file, used, Set.of());
    }

    /** Values that take the place of any in the files. */
    public DataFiles withOverrides(Values values) {
        return new DataFiles(program, values, dropIncomplete, notes);
    }

    /** Whether a table's rows that lack a needed value are left out. By default they are an error. */
    public DataFiles withDropIncomplete(boolean drop) {
        return new DataFiles(program, overrides, drop, notes);
    }

    /** Tells {@code listener} how many rows were dropped, and what number each label was given. */
    public DataFiles onNote(Consumer<String> listener) {
        return new DataFiles(program, overrides, dropIncomplete, listener);
    }

    /** @throws DataException listing every fault in a file, or if two files disagree on a variable */
    public Values read(List<Path> files) {
        Set<String> used = new HashSet<>();
        Set<String> indices = new HashSet<>();
        for (Input input : program.inputs()) {
            used.add(input.name());
            used.add(input.name().split("\\.", 2)[0]);
            if (input.range() != null) {
                indices.add(input.name());
            }
        }
        used.removeAll(overrides.names());
        Map<String, Path> origins = new HashMap<>();
        List<Path> tables = new ArrayList<>();
        Values data = overrides;
        for (Path file : files) {
            if (TABLES.contains(Extension.of(file))) {
                tables.add(file);
            } else {
                data = merge(data, read(file, used::contains, indices), file, used, origins);
            }
        }
        // Tables come last, to follow the sizes and labels already given. Two may share a key.
        used.removeAll(indices);
        for (Path file : tables) {
            data = merge(data, readTable(file).valuesFor(program, data), file, used, origins);
        }
        boolean labelled = false;
        for (String index : indices) {
            labelled |=
                    data.find(index).isPresent() && !data.get(index).labels().isEmpty();
        }
        return labelled || !tables.isEmpty() ? complete(data) : data;
    }

    private static Values read(Path file, Predicate<String> used, Set<String> indices) {
        return switch (Extension.of(file)) {
            case "json", "" -> StanJson.read(file, used, indices);
            case "r", "rdump", "dump" -> RDump.read(file, used);
            default ->
                throw new DataException("cannot tell the format of " + file + " from its name. Data is read from .json,"
                        + " .R, .csv and .tsv files, and other values from the first two. Save a spreadsheet as CSV");
        };
    }

    private Values merge(Values data, Values more, Path file, Set<String> unique, Map<String, Path> origins) {
        for (String name : more.names()) {
            Path earlier = origins.putIfAbsent(name, file);
            if (earlier != null
                    && unique.contains(name)
                    && !Arrays.equals(data.get(name).toDoubles(), more.get(name).toDoubles())) {
                throw new DataException(
                        earlier + " and " + file + " give different values for " + name + ". Keep it in one file");
            }
        }
        return data.withAll(more).withAll(overrides);
    }

    private Table readTable(Path file) {
        Table table = CsvTable.read(file, program, dropIncomplete);
        if (dropIncomplete) {
            table = table.completeRows(program);
            notes.accept("Dropped " + table.droppedRows() + " of the " + (table.rows() + table.droppedRows())
                    + " rows of " + file + " as incomplete");
        }
        return table;
    }

    private Values complete(Values data) {
        Values completed = program.complete(data);
        // A Java model completes its own data and labels its results. Those of a Stan program have only numbers.
        for (Input input : completed == data ? List.<Input>of() : program.inputs()) {
            List<String> labels =
                    completed.find(input.name()).map(NdArray::labels).orElse(List.of());
            if (input.range() != null && !labels.isEmpty()) {
                List<String> shown = new ArrayList<>();
                for (int i = 0; i < Math.min(labels.size(), LABELS_SHOWN); i++) {
                    shown.add(i + 1 + " = " + labels.get(i));
                }
                notes.accept("The " + labels.size() + " labels of " + input.name() + " are numbered in sorted order: "
                        + String.join(", ", shown) + (labels.size() > shown.size() ? ", ..." : ""));
            }
        }
        return completed;
    }
}
