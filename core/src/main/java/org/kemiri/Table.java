package org.kemiri;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.data.ColumnNames;
import org.kemiri.internal.data.Order;
import org.kemiri.internal.data.Positions;
import org.kemiri.internal.data.Records;
import org.kemiri.internal.data.ResultSets;
import org.kemiri.internal.data.Sheet;
import org.kemiri.internal.data.TableBinder;

/**
 * Rows of data, which bind to a model's variables by column name. Immutable.
 *
 * <ul>
 *   <li>Names match whatever their case and underscores, so {@code UNIT_PRICE} and {@code unitPrice} are one.
 *   <li>A null is missing, never 0. Text is read as a cell of a CSV file is, so {@code "NA"} is missing too.
 *   <li>The column of an index holds keys, as text or as integers. Each distinct key is one labelled group.
 *   <li>A variable with a value for each group is read from a column that repeats it in the group's rows.
 *   <li>A matrix {@code x} is read from columns {@code x1}, {@code x2}, ... or as {@link #withMatrix} says.
 * </ul>
 */
public final class Table {
    private static final Table EMPTY =
            new Table(new Sheet(Map.of(), Set.of(), Map.of(), Map.of(), row -> "row " + (row + 1)), 0);

    private final Sheet sheet;
    private final int droppedRows;

    private Table(Sheet sheet, int droppedRows) {
        this.sheet = sheet;
        this.droppedRows = droppedRows;
    }

    /** A table without columns, to add to with {@code with}. */
    public static Table empty() {
        return EMPTY;
    }

    /** Reads the remaining rows, and leaves the result set open. Two columns may share a name that the model does not use. */
    public static Table of(ResultSet rows) throws SQLException {
        return EMPTY.withAll(ResultSets.read(rows));
    }

    /** A column for each component of the records, which are all of one class. */
    public static Table of(List<? extends Record> rows) {
        return EMPTY.withAll(Records.read(rows));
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
        if (sheet.columns().containsKey(name)) {
            throw new DataException("the table has two columns named " + name);
        }
        return withAll(List.of(Map.entry(name, column)));
    }

    /** Adds many columns at once. A name that is repeated with other cells is an error if the model reads it. */
    public Table withAll(Collection<Map.Entry<String, NdArray>> columns) {
        Map<String, NdArray> all = new LinkedHashMap<>(sheet.columns());
        Set<String> repeated = new HashSet<>(sheet.repeated());
        for (Map.Entry<String, NdArray> entry : columns) {
            String name = entry.getKey();
            NdArray column = entry.getValue();
            int rows = (all.isEmpty() ? column : all.values().iterator().next()).length();
            if (column.sizes().size() != 1) {
                throw new DataException("column " + name + " must be a vector, but has sizes " + column.sizes());
            } else if (column.length() != rows) {
                throw new DataException(
                        "column " + name + " has " + column.length() + " rows, but the others have " + rows);
            } else if (!column.equals(all.computeIfAbsent(name, unused -> column))) {
                repeated.add(name);
            }
        }
        return new Table(new Sheet(all, repeated, sheet.matrices(), sheet.orders(), sheet.rowNames()), droppedRows);
    }

    /** Adds the columns of a table that has the same rows in the same order. */
    public Table withColumnsOf(Table other) {
        Sheet all = withAll(other.sheet.columns().entrySet()).sheet;
        Set<String> repeated = new HashSet<>(all.repeated());
        repeated.addAll(other.sheet.repeated());
        Map<String, List<String>> matrices = new HashMap<>(other.sheet.matrices());
        matrices.putAll(all.matrices());
        Map<String, List<String>> orders = new HashMap<>(other.sheet.orders());
        orders.putAll(all.orders());
        if (other.droppedRows > 0 || droppedRows > 0) {
            throw new DataException("rows were dropped from a table, so it no longer pairs up with the other."
                    + " Put the two together first");
        }
        return new Table(new Sheet(all.columns(), repeated, matrices, orders, all.rowNames()), 0);
    }

    /** Whether the program pairs the rows of the two tables by position, and not by a key. */
    public boolean pairsWith(Table other, Program program) {
        return binder(program).pairsWith(other.binder(program));
    }

    /** Says which columns make up a matrix. Their names become the labels of its second dim. */
    public Table withMatrix(String name, String... columnNames) {
        Map<String, List<String>> more = new HashMap<>(sheet.matrices());
        more.put(name, List.of(columnNames));
        return new Table(
                new Sheet(sheet.columns(), sheet.repeated(), more, sheet.orders(), sheet.rowNames()), droppedRows);
    }

    /**
     * Lists every label of a column in order, as in {@code withOrder("pain", "low", "medium", "high")}. Each takes a
     * position, whether or not a row has it. A variable that is no index gets the numbers 1, 2, ...
     */
    public Table withOrder(String column, String... labels) {
        String found = ColumnNames.find(column, sheet.columns().keySet(), Set.of());
        if (found == null) {
            throw new DataException("an order is given for " + column + ", but the columns are "
                    + sheet.columns().keySet());
        }
        Map<String, List<String>> more = new HashMap<>(sheet.orders());
        more.put(found, NdArray.sizeOf(List.of(labels)).labels());
        return new Table(
                new Sheet(sheet.columns(), sheet.repeated(), sheet.matrices(), more, sheet.rowNames()), droppedRows);
    }

    /** Says what messages call each row, counted from 0, such as {@code line 12 of sales.csv}. */
    public Table withRowNames(IntFunction<String> names) {
        return new Table(
                new Sheet(sheet.columns(), sheet.repeated(), sheet.matrices(), sheet.orders(), names), droppedRows);
    }

    /** The number of rows. */
    public int rows() {
        return sheet.rows();
    }

    /**
     * Drops each row that lacks a value which the program needs.
     *
     * @throws DataException if that would change what the other rows mean, as when they are the steps of a series
     */
    public Table completeRows(Program program) {
        int[] kept = binder(program).completeRows().stream().toArray();
        Map<String, NdArray> shorter = new LinkedHashMap<>();
        sheet.columns()
                .forEach((name, column) -> shorter.put(name, Positions.compact(Positions.select(column, 0, kept))));
        IntFunction<String> names = sheet.rowNames();
        return new Table(
                new Sheet(shorter, sheet.repeated(), sheet.matrices(), sheet.orders(), row -> names.apply(kept[row])),
                droppedRows + rows() - kept.length);
    }

    /** How many rows {@link #completeRows} has dropped. */
    public int droppedRows() {
        return droppedRows;
    }

    /** The variable that a column with this name would feed, if any. Readers can skip the other columns. */
    public static Optional<Input> inputOf(String column, Program program) {
        return ColumnNames.inputOf(column, program.inputs());
    }

    /**
     * {@code others} and the program's variables that are in this table. Sizes are left to {@link Program#complete}, so
     * that several tables can be merged first.
     *
     * @throws DataException if a value that the program needs is missing, or is text where it needs a number
     */
    public Values valuesFor(Program program, Values others) {
        TableBinder binder = binder(program);
        if (droppedRows > 0) {
            binder.requireUnpaired(others);
        }
        return others.withAll(binder.values(others));
    }

    /**
     * For front ends, with rows that are new to a fit.
     *
     * @param fitted what the fit remembers, whose labels decide where new ones go
     */
    public TableBinder binder(List<Input> inputs, Values fitted) {
        return new TableBinder(inputs, size -> Order.ANY, sheet, fitted);
    }

    TableBinder binder(Program program) {
        return new TableBinder(program.inputs(), program::orderOf, sheet, Values.empty());
    }

    @Override
    public String toString() {
        return rows() + " rows of " + sheet.columns().keySet();
    }
}
