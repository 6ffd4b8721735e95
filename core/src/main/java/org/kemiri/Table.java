package org.kemiri;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.data.ColumnNames;
import org.kemiri.internal.data.Records;
import org.kemiri.internal.data.ResultSets;
import org.kemiri.internal.data.TableBinder;

/**
 * Rows of data, which bind to a model's variables by column name. Immutable.
 *
 * <ul>
 *   <li>Names match whatever their case and underscores, so {@code UNIT_PRICE} and {@code unitPrice} are one.
 *   <li>A null is missing, never 0.
 *   <li>The column of an index holds keys, as text or as integers. Each distinct key is one labelled group.
 *   <li>A variable with a value for each group is read from a column that repeats it in the group's rows.
 *   <li>A matrix {@code x} is read from columns {@code x1}, {@code x2}, ... or as {@link #withMatrix} says.
 * </ul>
 */
public final class Table {
    private static final Table EMPTY = new Table(Map.of(), Map.of(), row -> "row " + (row + 1), 0);

    private final Map<String, NdArray> columns;
    private final Map<String, List<String>> matrices;
    private final IntFunction<String> rowNames;
    private final int droppedRows;

    private Table(
            Map<String, NdArray> columns,
            Map<String, List<String>> matrices,
            IntFunction<String> rowNames,
            int droppedRows) {
        this.columns = columns;
        this.matrices = matrices;
        this.rowNames = rowNames;
        this.droppedRows = droppedRows;
    }

    /** A table without columns, to add to with {@code with}. */
    public static Table empty() {
        return EMPTY;
    }

    /** Reads the remaining rows, and leaves the result set open. Booleans are 0 and 1; what is no number is text. */
    public static Table of(ResultSet rows) throws SQLException {
        return ResultSets.read(rows);
    }

    /** A column for each component of the records, which are all of one class. */
    public static Table of(List<? extends Record> rows) {
        return Records.read(rows);
    }

    /** @param numbers NaN where missing */
    public Table with(String name, double... numbers) {
        return with(name, NdArray.of(numbers));
    }

    /** @param text null where missing */
    public Table with(String name, @Nullable String... text) {
        return with(name, NdArray.ofLabels(text));
    }

    /** @param column numbers, or labels */
    public Table with(String name, NdArray column) {
        if (column.sizes().size() != 1) {
            throw new DataException("column " + name + " must be a vector, but has sizes " + column.sizes());
        } else if (columns.containsKey(name)) {
            throw new DataException("the table has two columns named " + name);
        } else if (!columns.isEmpty() && column.length() != rows()) {
            throw new DataException(
                    "column " + name + " has " + column.length() + " rows, but the others have " + rows());
        }
        Map<String, NdArray> more = new LinkedHashMap<>(columns);
        more.put(name, column);
        return new Table(more, matrices, rowNames, droppedRows);
    }

    /** Says which columns make up a matrix. Their names become the labels of its second dim. */
    public Table withMatrix(String name, String... columnNames) {
        Map<String, List<String>> more = new HashMap<>(matrices);
        more.put(name, List.of(columnNames));
        return new Table(columns, more, rowNames, droppedRows);
    }

    /** Says what messages call each row, counted from 0, such as {@code line 12 of sales.csv}. */
    public Table withRowNames(IntFunction<String> names) {
        return new Table(columns, matrices, names, droppedRows);
    }

    /** The number of rows. */
    public int rows() {
        return columns.isEmpty() ? 0 : columns.values().iterator().next().length();
    }

    /** Drops each row that lacks a value which the program needs. */
    public Table completeRows(Program program) {
        BitSet complete = binder(program).completeRows();
        int[] kept = complete.stream().toArray();
        Map<String, NdArray> shorter = new LinkedHashMap<>();
        columns.forEach((name, column) -> shorter.put(name, TableBinder.keep(column, kept)));
        return new Table(shorter, matrices, row -> rowNames.apply(kept[row]), droppedRows + rows() - kept.length);
    }

    /** How many rows {@link #completeRows} has dropped. */
    public int droppedRows() {
        return droppedRows;
    }

    /** The variable that a column with this name would feed, if any. Readers can skip the other columns. */
    public static Optional<Input> inputOf(String column, Program program) {
        return program.inputs().stream()
                .filter(input -> ColumnNames.isRead(column, List.of(input)))
                .max(Comparator.comparing(input -> input.name().equals(column)));
    }

    /**
     * {@code others} and the program's variables that are in this table. Sizes are left to {@link Program#complete}, so
     * that several tables can be merged first.
     *
     * @throws DataException if a value that the program needs is missing, or is text where it needs a number
     */
    public Values valuesFor(Program program, Values others) {
        return others.withAll(binder(program).values(others));
    }

    /** For front ends. */
    public TableBinder binder(List<Input> inputs, boolean keepsLabels) {
        return new TableBinder(inputs, keepsLabels, columns, matrices, rowNames);
    }

    TableBinder binder(Program program) {
        return binder(program.inputs(), program.keepsLabels());
    }

    @Override
    public String toString() {
        return rows() + " rows of " + columns.keySet();
    }
}
