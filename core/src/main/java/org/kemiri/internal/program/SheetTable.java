package org.kemiri.internal.program;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Table;
import org.kemiri.Values;
import org.kemiri.internal.data.ColumnNames;
import org.kemiri.internal.data.Order;
import org.kemiri.internal.data.Positions;
import org.kemiri.internal.data.Sheet;
import org.kemiri.internal.data.TableBinder;

/** A sheet, and the rows dropped from it. */
public final class SheetTable extends Table {
    public static final Table EMPTY =
            new SheetTable(new Sheet(Map.of(), Set.of(), Map.of(), Map.of(), row -> "row " + (row + 1)), 0);

    private final Sheet sheet;
    private final int droppedRows;

    private SheetTable(Sheet sheet, int droppedRows) {
        this.sheet = sheet;
        this.droppedRows = droppedRows;
    }

    /** Every table is one of these. */
    public static SheetTable of(Table table) {
        return (SheetTable) table;
    }

    @Override
    public Table with(String name, NdArray column) {
        if (sheet.columns().containsKey(name)) {
            throw new DataException("the table has two columns named " + name);
        }
        return withAll(List.of(Map.entry(name, column)));
    }

    @Override
    public SheetTable withAll(Collection<Map.Entry<String, NdArray>> columns) {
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
        return new SheetTable(
                new Sheet(all, repeated, sheet.matrices(), sheet.orders(), sheet.rowNames()), droppedRows);
    }

    @Override
    public Table withColumnsOf(Table table) {
        SheetTable other = of(table);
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
        return new SheetTable(new Sheet(all.columns(), repeated, matrices, orders, all.rowNames()), 0);
    }

    @Override
    public boolean pairsWith(Table other, Program program) {
        return binder(program).pairsWith(of(other).binder(program));
    }

    @Override
    public Table withMatrix(String name, String... columnNames) {
        Map<String, List<String>> more = new HashMap<>(sheet.matrices());
        more.put(name, List.of(columnNames));
        return new SheetTable(
                new Sheet(sheet.columns(), sheet.repeated(), more, sheet.orders(), sheet.rowNames()), droppedRows);
    }

    @Override
    public Table withOrder(String column, String... labels) {
        String found = ColumnNames.find(column, sheet.columns().keySet(), Set.of());
        if (found == null) {
            throw new DataException("an order is given for " + column + ", but the columns are "
                    + sheet.columns().keySet());
        }
        Map<String, List<String>> more = new HashMap<>(sheet.orders());
        more.put(found, NdArray.sizeOf(List.of(labels)).labels());
        return new SheetTable(
                new Sheet(sheet.columns(), sheet.repeated(), sheet.matrices(), more, sheet.rowNames()), droppedRows);
    }

    @Override
    public Table withRowNames(IntFunction<String> names) {
        return new SheetTable(
                new Sheet(sheet.columns(), sheet.repeated(), sheet.matrices(), sheet.orders(), names), droppedRows);
    }

    @Override
    public Optional<NdArray> column(String name) {
        return Optional.ofNullable(ColumnNames.find(name, sheet.columns().keySet(), Set.of()))
                .map(sheet.columns()::get);
    }

    @Override
    public int rows() {
        return sheet.rows();
    }

    @Override
    public Table completeRows(Program program) {
        int[] kept = binder(program).completeRows().stream().toArray();
        Map<String, NdArray> shorter = new LinkedHashMap<>();
        sheet.columns()
                .forEach((name, column) -> shorter.put(name, Positions.compact(Positions.select(column, 0, kept))));
        IntFunction<String> names = sheet.rowNames();
        return new SheetTable(
                new Sheet(shorter, sheet.repeated(), sheet.matrices(), sheet.orders(), row -> names.apply(kept[row])),
                droppedRows + rows() - kept.length);
    }

    @Override
    public int droppedRows() {
        return droppedRows;
    }

    @Override
    public Values valuesFor(Program program, Values others) {
        TableBinder binder = binder(program);
        if (droppedRows > 0) {
            binder.requireUnpaired(others);
        }
        return others.withAll(binder.values(others));
    }

    /**
     * For rows that are new to a fit.
     *
     * @param fitted what the fit remembers, whose labels decide where new ones go
     */
    public TableBinder binder(List<Input> inputs, Values fitted) {
        return new TableBinder(inputs, size -> Order.ANY, sheet, fitted);
    }

    private TableBinder binder(Program program) {
        return new TableBinder(program.inputs(), ((CompiledProgram) program)::orderOf, sheet, Values.empty());
    }

    @Override
    public String toString() {
        return rows() + " rows of " + sheet.columns().keySet();
    }
}
