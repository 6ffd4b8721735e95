package org.kemiri;

import static org.kemiri.Implementation.ENGINE;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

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
public abstract class Table {
    /** For Kemiri alone. */
    protected Table() {}

    /** A table without columns, to add to with {@code with}. */
    public static Table empty() {
        return ENGINE.emptyTable();
    }

    /** Reads the remaining rows, and leaves the result set open. Two columns may share a name that the model does not use. */
    public static Table of(ResultSet rows) throws SQLException {
        return ENGINE.table(rows);
    }

    /** A column for each component of the records, which are all of one class. */
    public static Table of(List<? extends Record> rows) {
        return ENGINE.table(rows);
    }

    /** @param numbers NaN where missing */
    public final Table with(String name, double... numbers) {
        return with(name, NdArray.of(numbers));
    }

    /** @param text null where missing */
    public final Table with(String name, @Nullable String... text) {
        return with(name, NdArray.ofLabels(text));
    }

    /** @param column numbers, or labels */
    public abstract Table with(String name, NdArray column);

    /** Adds many columns at once. A name that is repeated with other cells is an error if the model reads it. */
    public abstract Table withAll(Collection<Map.Entry<String, NdArray>> columns);

    /** Adds the columns of a table that has the same rows in the same order. */
    public abstract Table withColumnsOf(Table other);

    /** Whether the program pairs the rows of the two tables by position, and not by a key. */
    public abstract boolean pairsWith(Table other, Program program);

    /** Says which columns make up a matrix. Their names become the labels of its second dim. */
    public abstract Table withMatrix(String name, String... columnNames);

    /**
     * Lists every label of a column in order, as in {@code withOrder("pain", "low", "medium", "high")}. Each takes a
     * position, whether or not a row has it. A variable that is no index gets the numbers 1, 2, ...
     */
    public abstract Table withOrder(String column, String... labels);

    /** Says what messages call each row, counted from 0, such as {@code line 12 of sales.csv}. */
    public abstract Table withRowNames(IntFunction<String> names);

    /** The column of this name, as it was given. */
    public abstract Optional<NdArray> column(String name);

    /** The number of rows. */
    public abstract int rows();

    /**
     * Drops each row that lacks a value which the program needs.
     *
     * @throws DataException if that would change what the other rows mean, as when they are the steps of a series
     */
    public abstract Table completeRows(Program program);

    /** How many rows {@link #completeRows} has dropped. */
    public abstract int droppedRows();

    /**
     * {@code others} and the program's variables that are in this table. Sizes are left to {@link Program#complete}, so
     * that several tables can be merged first.
     *
     * @throws DataException if a value that the program needs is missing, or is text where it needs a number
     */
    public abstract Values valuesFor(Program program, Values others);
}
