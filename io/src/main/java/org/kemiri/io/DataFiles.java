package org.kemiri.io;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Table;
import org.kemiri.Values;
import org.kemiri.internal.data.Cells;
import org.kemiri.internal.data.ColumnNames;
import org.kemiri.io.internal.Numbers;
import org.kemiri.util.internal.Printable;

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

    /** The program's, and then any keys. */
    private final List<Input> inputs;

    private final Values overrides;
    private final boolean dropIncomplete;
    private final Consumer<String> notes;
    private final Map<String, List<String>> orders;

    private DataFiles(
            Program program,
            List<Input> inputs,
            Values overrides,
            boolean dropIncomplete,
            Consumer<String> notes,
            Map<String, List<String>> orders) {
        this.orders = orders;
        this.program = program;
        this.inputs = inputs;
        this.overrides = overrides;
        this.dropIncomplete = dropIncomplete;
        this.notes = notes;
    }

    /** A reader of the data that {@code program} declares. */
    public static DataFiles of(Program program) {
        return new DataFiles(program, program.inputs(), Values.empty(), false, note -> {}, Map.of());
    }

    /** Every variable in a JSON or R dump file. */
    public static Values read(Path file) {
        return read(file, name -> true);
    }

    /** As {@link #read(Path)}, but only the variables that are {@code used} need be well formed. */
    public static Values read(Path file, Predicate<String> used) {
        return read(file, used, Set.of());
    }

    /** The cells of one line of CSV, such as {@code low,"fair, or so",high}. */
    public static String[] cells(String line) {
        try {
            return CsvReader.builder().ofSingleCsvRecord(line).getFields().toArray(new String[0]);
        } catch (CsvParseException e) {
            throw new DataException("'" + line + "' is not a list with commas between its items", e);
        }
    }

    /** Values that take the place of any in the files. */
    public DataFiles withOverrides(Values values) {
        return new DataFiles(program, inputs, values, dropIncomplete, notes, orders);
    }

    /** Whether a table's rows that lack a needed value are left out. By default they are an error. */
    public DataFiles withDropIncomplete(boolean drop) {
        return new DataFiles(program, inputs, overrides, drop, notes, orders);
    }

    /**
     * Also reads a column or a vector of numbers or labels that the program need not declare, such as the groups or the
     * times of a cross-validation. Call it before giving that an order.
     */
    public DataFiles withKey(String name) {
        boolean isDeclared = ColumnNames.inputOf(name, inputs).isPresent()
                || inputs.stream()
                        .anyMatch(input ->
                                input.name().equals(name) || input.sizes().contains(name));
        if (isDeclared) return this;
        List<Input> more = new ArrayList<>(inputs);
        more.add(new Input(name, false, List.of("rows"), name, false));
        return new DataFiles(program, List.copyOf(more), overrides, dropIncomplete, notes, orders);
    }

    /**
     * Lists every label of a variable in order, as {@link Table#withOrder} does. The name of a size serves for all the
     * indices into it.
     *
     * @throws DataException if the program has no such variable, or a label is listed twice
     */
    public DataFiles withOrder(String name, String... labels) {
        String variable = inputs.stream().anyMatch(input -> name.equals(input.range()))
                ? name
                : ColumnNames.inputOf(name, inputs)
                        .orElseThrow(() -> new DataException("an order is given for " + name + ", but " + program.name()
                                + " reads no such column. Its data are "
                                + program.inputs().stream().map(Input::name).toList()))
                        .name();
        Map<String, List<String>> more = new HashMap<>(orders);
        more.put(
                variable,
                NdArray.sizeOf(Stream.of(labels).map(Cells::trim).toList()).labels());
        return new DataFiles(program, inputs, overrides, dropIncomplete, notes, more);
    }

    /** Tells {@code listener} how many rows were dropped, and what number each label was given. */
    public DataFiles onNote(Consumer<String> listener) {
        return new DataFiles(program, inputs, overrides, dropIncomplete, listener, orders);
    }

    /** @throws DataException listing every fault in a file, or if two files disagree on a variable */
    public Values read(List<Path> files) {
        Values data = readNewRows(files);
        boolean labelled = program.inputs().stream()
                .flatMap(input -> data.find(input.name()).stream())
                .anyMatch(value -> value.sizes().size() == 1 && !value.labels().isEmpty());
        return labelled || files.stream().anyMatch(DataFiles::isTable) ? complete(data) : data;
    }

    /** As {@link #read(List)}, for rows that are new to a fit. No size is inferred, and the fit numbers the labels. */
    public Values readNewRows(List<Path> files) {
        Set<String> used = new HashSet<>();
        Set<String> indices = new HashSet<>();
        for (Input input : inputs) {
            used.add(input.name());
            used.add(input.name().split("\\.", 2)[0]);
            if (input.range() != null || !orderOf(input).isEmpty()) {
                indices.add(input.name());
            }
        }
        used.removeAll(overrides.names());
        Map<String, Path> origins = new HashMap<>();
        List<Path> tables = new ArrayList<>();
        Values data = overrides;
        for (Path file : files) {
            if (isTable(file)) {
                tables.add(file);
            } else {
                data = merge(data, judge(read(file, used::contains, indices), file), file, used, origins);
            }
        }
        // Tables come last, to follow the sizes and labels already given. Two may share a key.
        used.removeAll(indices);
        Map<Path, CsvTable> read = new LinkedHashMap<>();
        for (Path file : tables) {
            read.put(file, new CsvTable(file, inputs, this::orderOf, dropIncomplete));
        }
        for (PairedTables.Rows rows : PairedTables.of(read, program, dropIncomplete)) {
            Table table = usableRows(rows);
            Values values = table.valuesFor(program, data);
            for (Input key : inputs.subList(program.inputs().size(), inputs.size())) {
                // Of a table of rows and one of their groups, the longer is wanted.
                int known = data.find(key.name()).map(NdArray::length).orElse(0);
                NdArray column = table.column(key.name()).orElse(null);
                if (column != null && column.length() > known) values = values.with(key.name(), column);
            }
            data = merge(data, values, rows.files().get(0), used, origins);
        }
        return data;
    }

    private static boolean isTable(Path file) {
        return TABLES.contains(Extension.of(file));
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

    private List<String> orderOf(Input input) {
        String range = input.range();
        return orders.getOrDefault(input.name(), range == null ? List.of() : orders.getOrDefault(range, List.of()));
    }

    /** Labels outside a table are held to the same rules as those in one. */
    private Values judge(Values values, Path file) {
        Values judged = values;
        Problems problems = new Problems(file.toString());
        for (Input input : inputs) {
            String name = input.name();
            NdArray value = values.find(name).orElse(null);
            if (value != null && !orderOf(input).isEmpty()) {
                judged = judged.withOrder(name, orderOf(input).toArray(new String[0]));
            } else if (value != null && !value.labels().isEmpty()) {
                List<String> cells = IntStream.range(0, value.length())
                        .mapToObj(i -> Cells.trim(value.labels().get((int) value.get(i) - 1)))
                        .toList();
                IntFunction<String> element = i -> name + "[" + (i + 1) + "]";
                Cells.Faults faults =
                        (i, fault) -> problems.add(name, () -> element.apply(i) + ": '" + cells.get(i) + "' " + fault);
                judged = judged.with(
                        name,
                        new Cells(List.of(), false, Numbers::ofDecimal)
                                .read(new Cells.Column(cells, element, true, label -> false), input, faults));
            }
        }
        problems.raise(name -> !overrides.names().contains(name));
        return judged;
    }

    private Table usableRows(PairedTables.Rows rows) {
        if (!dropIncomplete) {
            return rows.table();
        }
        Table table = rows.table().completeRows(program);
        notes.accept("Dropped " + table.droppedRows() + " of the "
                + rows.table().rows() + " rows of "
                + rows.files().stream().map(Path::toString).collect(Collectors.joining(" and ")) + " as incomplete");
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
                    shown.add(i + 1 + " = " + Printable.line(labels.get(i)));
                }
                notes.accept("The " + labels.size() + " labels of " + input.name() + " are numbered: "
                        + String.join(", ", shown) + (labels.size() > shown.size() ? ", ..." : ""));
            }
        }
        return completed;
    }
}
