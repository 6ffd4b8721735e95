package org.kemiri.internal.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.NdArray;
import org.kemiri.Values;

/** Turns the columns of a table into the values of one program's variables. */
public final class TableBinder {
    private final List<Input> inputs;
    private final Map<String, NdArray> columns;
    private final Map<String, List<String>> matrices;
    private final IntFunction<String> rowNames;

    /** The columns of each variable that has any. */
    private final Map<String, List<String>> sources = new HashMap<>();

    /** Those columns, with their text judged. */
    private final Map<String, NdArray> judged = new HashMap<>();

    private final List<Input> matched = new ArrayList<>();
    private final Function<String, Order> orders;

    /** @param fitted what a fit remembers, when the rows are new to it */
    public TableBinder(List<Input> inputs, Function<String, Order> orders, Sheet sheet, Values fitted) {
        this.inputs = inputs;
        columns = sheet.columns();
        matrices = sheet.matrices();
        rowNames = sheet.rowNames();
        this.orders = orders;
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
        judge(sheet, fitted);
    }

    private void judge(Sheet sheet, Values fitted) {
        List<NdArray> numbers = new ArrayList<>();
        for (Input input : matched) {
            for (String name : input.range() == null ? sources(input) : List.<String>of()) {
                numbers.add(columns.get(name));
            }
        }
        TextColumns text = new TextColumns(numbers, rowNames);
        for (Input input : matched) {
            String range = input.range();
            List<String> known = range == null
                    ? List.of()
                    : fitted.find(range).map(NdArray::labels).orElse(List.of());
            for (String name : sources(input)) {
                if (sheet.repeated().contains(name)) {
                    throw new DataException("the table has two columns named " + name + ", and they differ");
                }
                NdArray column = Objects.requireNonNull(columns.get(name));
                List<String> order = sheet.orders().get(name);
                column = order == null
                        ? text.read(name, column, input, known)
                        : TextColumns.inOrder(name, column, order, rowNames);
                judged.put(
                        name,
                        column.order().isEmpty() || (range != null && input.rank() == 1)
                                ? column
                                : Indices.ranks(column));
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

    /** @throws DataException if leaving the others out would change what these mean */
    public BitSet completeRows() {
        BitSet complete = new BitSet();
        complete.set(
                0, columns.isEmpty() ? 0 : columns.values().iterator().next().length());
        for (Input input : matched) {
            for (String name : input.allowsMissing() ? List.<String>of() : sources(input)) {
                complete.andNot(gaps(column(name)));
            }
        }
        int firstGap = complete.nextClearBit(0);
        int firstInnerGap = complete.nextClearBit(Math.max(0, complete.nextSetBit(0)));
        int rows =
                matched.isEmpty() ? 0 : column(sources(matched.get(0)).get(0)).length();
        for (String size : rowSizes()) {
            if (firstInnerGap < rows && orders.apply(size) == Order.STEPS) {
                throw new DataException("cannot drop " + rowNames.apply(firstInnerGap) + ": the rows are the steps of a"
                        + " series along " + size + ", so that would join its neighbours. Fill the gap, let the model"
                        + " accept it, or key the series by an index");
            }
            for (Input index : firstGap < complete.length() ? inputs : List.<Input>of()) {
                if (size.equals(index.range())) {
                    throw new DataException("cannot drop " + rowNames.apply(firstGap) + ": " + index.name()
                            + " points to these rows by position, and the later ones would move up. Fill the gap");
                }
            }
        }
        return complete;
    }

    public boolean pairsWith(TableBinder other) {
        return !Collections.disjoint(rowSizes(), other.rowSizes())
                && !describesGroupsOf(other)
                && !other.describesGroupsOf(this);
    }

    private boolean describesGroupsOf(TableBinder rows) {
        Input key = groupKey();
        return key != null && rows.gives(key);
    }

    /** The sizes along which the rows lie by position, and so pair up with any other data along them. */
    private Set<String> rowSizes() {
        Set<String> sizes = new LinkedHashSet<>();
        for (Input input : matched) {
            if (keyOf(input) == null) {
                sizes.add(input.sizes().get(0));
            }
        }
        return sizes;
    }

    /** The key of a table that has nothing else but values for each group; otherwise null. */
    private @Nullable Input groupKey() {
        List<Input> ungrouped = new ArrayList<>(matched);
        ungrouped.removeIf(input -> keyOf(input) != null);
        return ungrouped.size() == 1 && matched.size() > 1 ? ungrouped.get(0) : null;
    }

    private boolean gives(Input input) {
        return sources.containsKey(input.name());
    }

    /** For a table that has lost rows: refuses other data that was paired with them by position. */
    public void requireUnpaired(Values others) {
        Input key = groupKey();
        Set<String> sizes = key != null && others.find(key.name()).isPresent() ? Set.of() : rowSizes();
        for (Input input : inputs) {
            if (input.rank() > 0
                    && sizes.contains(input.sizes().get(0))
                    && !gives(input)
                    && others.find(input.name()).isPresent()) {
                throw new DataException("rows were dropped from the table, so it no longer pairs up with "
                        + input.name() + ". Put " + input.name() + " in the table before dropping them");
            }
        }
    }

    /** @param known values from elsewhere, whose sizes and labels the table must follow */
    public Values values(Values known) {
        Map<String, NdArray> byRow = new LinkedHashMap<>();
        for (Input input : matched) {
            byRow.put(input.name(), read(input, known));
        }
        Map<String, NdArray> values = new LinkedHashMap<>(byRow);
        for (Input input : matched) {
            Input key = keyOf(input);
            List<String> listed = matrices.get(input.name());
            if (listed != null
                    && input.rank() == 2
                    && Extents.isName(input.sizes().get(1))) {
                values.put(input.sizes().get(1), NdArray.sizeOf(listed));
            }
            if (key != null) {
                String size = input.sizes().get(0);
                NdArray keys = Objects.requireNonNull(byRow.get(key.name()));
                NdArray given = known.find(size).orElse(null);
                if (!keys.labels().isEmpty() && given != null && !given.labels().isEmpty()) {
                    keys = Indices.recode(keys, given.labels());
                } else if (!keys.labels().isEmpty() && Extents.isName(size)) {
                    List<String> labels = LabelOrder.arrange(key.name(), List.of(keys), orders.apply(size));
                    values.put(size, NdArray.of(labels.size()).withLabels(labels));
                    keys = Indices.recode(keys, labels);
                }
                values.put(input.name(), byGroup(input, Objects.requireNonNull(byRow.get(input.name())), key, keys));
            }
        }
        // A table of groups has its key only to say which is which. The rows' own index comes from another.
        Input groupKey = groupKey();
        if (groupKey != null && known.find(groupKey.name()).isPresent()) {
            values.remove(groupKey.name());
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
            }
        }
        NdArray first = column(names.get(0));
        if (input.rank() == 1) {
            return first.labels().isEmpty() && areKeys(input, known) ? Keys.asLabels(names.get(0), first) : first;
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
        if (range == null || !Extents.isName(range)) {
            return false;
        }
        NdArray size = known.find(range).orElse(null);
        if (size != null) {
            return !size.labels().isEmpty();
        }
        for (Input other : inputs) {
            boolean numbered =
                    known.find(other.name()).isPresent() || other.sizes().indexOf(range) > 0;
            if (other.sizes().contains(range) ? numbered : other.rank() == 0 && range.equals(other.range())) {
                return false;
            }
        }
        return true;
    }

    /** One value for each group, from rows that repeat it. */
    private NdArray byGroup(Input input, NdArray byRow, Input key, NdArray keys) {
        int groups =
                keys.labels().isEmpty() ? Indices.largest(keys) : keys.labels().size();
        int[] firstRow = new int[keys.labels().isEmpty() ? Math.min(groups, keys.length() + 1) : groups];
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
            if (firstRow[group] < 0 && !(input.allowsMissing() && firstRow.length == groups)) {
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
        return Objects.requireNonNull(judged.get(name));
    }
}
