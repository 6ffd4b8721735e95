package org.kemiri.internal.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.NdArray;
import org.kemiri.Values;

/** Turns the columns of a table into the values of one program's variables. */
public final class TableBinder {
    /** Past this, neighbouring integers are the same double. */
    private static final double LARGEST_KEY = 0x1p53;

    private final List<Input> inputs;
    private final boolean keepsLabels;
    private final Map<String, NdArray> columns;
    private final Map<String, List<String>> matrices;
    private final IntFunction<String> rowNames;

    /** The columns of each variable that has any. */
    private final Map<String, List<String>> sources = new HashMap<>();

    private final List<Input> matched = new ArrayList<>();

    /** @param keepsLabels whether the program's results carry labels; if not, integer keys stay positions */
    public TableBinder(
            List<Input> inputs,
            boolean keepsLabels,
            Map<String, NdArray> columns,
            Map<String, List<String>> matrices,
            IntFunction<String> rowNames) {
        this.inputs = inputs;
        this.keepsLabels = keepsLabels;
        this.columns = columns;
        this.matrices = matrices;
        this.rowNames = rowNames;
        Set<String> variables = new HashSet<>();
        for (Input input : inputs) {
            if (input.rank() > 0) {
                variables.add(input.name());
            }
        }
        for (Input input : inputs) {
            List<String> names = columnsOf(input, variables);
            if (!names.isEmpty()) {
                sources.put(input.name(), names);
                matched.add(input);
            }
        }
    }

    private List<String> columnsOf(Input input, Set<String> variables) {
        List<String> listed = matrices.get(input.name());
        if (input.rank() == 2 && listed == null) {
            return ColumnNames.numbered(input.name(), columns.keySet(), variables);
        } else if (input.rank() != 2 || listed == null) {
            String column = input.rank() == 1 ? ColumnNames.find(input.name(), columns.keySet(), variables) : null;
            return column == null ? List.of() : List.of(column);
        }
        List<String> found = new ArrayList<>();
        for (String name : listed) {
            String column = ColumnNames.find(name, columns.keySet(), Set.of());
            if (column == null) {
                throw new DataException(
                        input.name() + " needs a column " + name + ", but there are " + columns.keySet());
            }
            found.add(column);
        }
        return found;
    }

    public BitSet completeRows() {
        BitSet complete = new BitSet();
        complete.set(
                0, columns.isEmpty() ? 0 : columns.values().iterator().next().length());
        for (Input input : matched) {
            for (String name : input.allowsMissing() ? List.<String>of() : sources(input)) {
                complete.andNot(gaps(column(name)));
            }
        }
        return complete;
    }

    /** Some rows of a column, with only the labels that they use. */
    public static NdArray keep(NdArray column, int[] rows) {
        if (column.labels().isEmpty()) {
            return Positions.select(column, 0, rows);
        }
        @Nullable String[] text = new String[rows.length];
        for (int i = 0; i < rows.length; i++) {
            double code = column.get(rows[i]);
            text[i] = Double.isNaN(code) ? null : column.labels().get((int) code - 1);
        }
        return NdArray.ofLabels(text);
    }

    /** @param known values from elsewhere, whose sizes and labels the table must follow */
    public Values values(Values known) {
        Map<String, NdArray> byRow = new LinkedHashMap<>();
        for (Input input : matched) {
            byRow.put(input.name(), read(input, known));
        }
        Map<String, NdArray> values = new LinkedHashMap<>(byRow);
        int grouped = 0;
        for (Input input : matched) {
            Input key = keyOf(input);
            List<String> listed = matrices.get(input.name());
            if (listed != null
                    && input.rank() == 2
                    && Extents.isName(input.sizes().get(1))) {
                values.put(input.sizes().get(1), NdArray.sizeOf(listed));
            }
            if (key != null) {
                grouped++;
                String size = input.sizes().get(0);
                NdArray keys = Objects.requireNonNull(byRow.get(key.name()));
                NdArray given = known.find(size).orElse(null);
                if (!keys.labels().isEmpty() && given != null && !given.labels().isEmpty()) {
                    keys = Indices.recode(keys, given.labels());
                } else if (!keys.labels().isEmpty() && Extents.isName(size)) {
                    values.put(size, NdArray.sizeOf(keys.labels()));
                }
                values.put(input.name(), byGroup(input, Objects.requireNonNull(byRow.get(input.name())), key, keys));
            }
        }
        // A table of groups has its key only to say which is which. The rows' own index comes from another.
        for (Input input : grouped > 0 && grouped == matched.size() - 1 ? matched : List.<Input>of()) {
            if (keyOf(input) == null && known.find(input.name()).isPresent()) {
                values.remove(input.name());
            }
        }
        return Values.of(values);
    }

    /** The index that says to which position of this variable's first axis each row belongs. */
    private @Nullable Input keyOf(Input input) {
        String size = input.sizes().get(0);
        for (Input other : matched) {
            if (other.rank() == 1
                    && size.equals(other.range())
                    && !size.equals(other.sizes().get(0))) {
                return other;
            }
        }
        return null;
    }

    private NdArray read(Input input, Values known) {
        List<String> names = sources(input);
        for (String name : names) {
            NdArray column = column(name);
            BitSet gaps = input.allowsMissing() ? new BitSet() : gaps(column);
            if (!gaps.isEmpty()) {
                throw new DataException(name + " is missing in " + rowNames.apply(gaps.nextSetBit(0))
                        + (gaps.cardinality() > 1 ? " and " + (gaps.cardinality() - 1) + " more" : "")
                        + ". Fill the gaps, drop the incomplete rows, or observe it with allowMissing()");
            } else if (!column.labels().isEmpty() && (input.range() == null || input.rank() > 1)) {
                throw new DataException(name + " must hold numbers, but holds text such as \""
                        + column.labels().get(column.labels().size() - 1) + "\". Only an index can be text");
            }
        }
        NdArray first = column(names.get(0));
        if (input.rank() == 1) {
            return first.labels().isEmpty() && areKeys(input, known) ? asLabels(names.get(0), first) : first;
        }
        double[] elements = new double[Math.multiplyExact(first.length(), names.size())];
        for (int k = 0; k < names.size(); k++) {
            System.arraycopy(column(names.get(k)).toDoubles(), 0, elements, k * first.length(), first.length());
        }
        return NdArray.of(List.of(first.length(), names.size()), elements, false);
    }

    /** Integers in an index are keys, unless something else has already numbered the positions of its range. */
    private boolean areKeys(Input input, Values known) {
        String range = input.range();
        if (!keepsLabels || range == null || !Extents.isName(range)) {
            return false;
        }
        NdArray size = known.find(range).orElse(null);
        if (size != null) {
            return !size.labels().isEmpty();
        }
        for (Input other : inputs) {
            boolean numbered =
                    known.find(other.name()).isPresent() || other.sizes().indexOf(range) > 0;
            if (other.sizes().contains(range) && numbered) {
                return false;
            }
        }
        return true;
    }

    private NdArray asLabels(String name, NdArray column) {
        double[] codes = column.toDoubles();
        double[] keys = codes.clone();
        Arrays.sort(keys);
        List<String> labels = new ArrayList<>();
        for (double key : keys) {
            if (!Double.isNaN(key) && (labels.isEmpty() || key != keys[labels.size() - 1])) {
                if (key != Math.rint(key) || Math.abs(key) >= LARGEST_KEY) {
                    throw new DataException(
                            name + " holds " + key + ", but a key must be text or an integer below 2^53");
                }
                keys[labels.size()] = key + 0.0;
                labels.add(Long.toString((long) key));
            }
        }
        for (int i = 0; i < codes.length; i++) {
            codes[i] =
                    Double.isNaN(codes[i]) ? codes[i] : Arrays.binarySearch(keys, 0, labels.size(), codes[i] + 0.0) + 1;
        }
        return NdArray.of(column.sizes(), codes, true).withLabels(labels);
    }

    /** One value for each group, from rows that repeat it. */
    private NdArray byGroup(Input input, NdArray byRow, Input key, NdArray keys) {
        int groups =
                keys.labels().isEmpty() ? Indices.largest(keys) : keys.labels().size();
        int[] firstRow = new int[Math.min(groups, keys.length() + 1)];
        Arrays.fill(firstRow, -1);
        for (int row = 0; row < keys.length(); row++) {
            int group = (int) keys.get(row) - 1;
            if (group < 0 || group >= firstRow.length) {
                continue;
            } else if (firstRow[group] < 0) {
                firstRow[group] = row;
            }
            for (int cell = 0; cell < byRow.length(); cell += keys.length()) {
                if (Double.compare(byRow.get(cell + row) + 0.0, byRow.get(cell + firstRow[group]) + 0.0) != 0) {
                    throw new DataException(
                            input.name() + " has one value for each " + key.name() + ", but differs between "
                                    + rowNames.apply(firstRow[group]) + " and " + rowNames.apply(row));
                }
            }
        }
        for (int group = 0; group < firstRow.length; group++) {
            if (firstRow[group] < 0) {
                throw new DataException("no row gives " + input.name() + " for " + key.name() + " "
                        + (keys.labels().isEmpty() ? group + 1 : keys.labels().get(group)));
            }
        }
        return Positions.select(byRow, 0, firstRow);
    }

    private static BitSet gaps(NdArray column) {
        BitSet gaps = new BitSet();
        for (int row = 0; row < column.length(); row++) {
            if (Double.isNaN(column.get(row))) {
                gaps.set(row);
            }
        }
        return gaps;
    }

    private List<String> sources(Input input) {
        return Objects.requireNonNull(sources.get(input.name()));
    }

    private NdArray column(String name) {
        return Objects.requireNonNull(columns.get(name));
    }
}
