package org.kemiri.internal.data;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.Table;

/** Reads a table from a list of records. */
public final class Records {
    private Records() {}

    public static Table read(List<? extends Record> rows) {
        Table table = Table.empty();
        if (rows.isEmpty()) {
            return table;
        }
        for (RecordComponent component : rows.get(0).getClass().getRecordComponents()) {
            Class<?> type = component.getType();
            boolean numeric = (type.isPrimitive() && type != char.class)
                    || type == Boolean.class
                    || Number.class.isAssignableFrom(type);
            double[] numbers = new double[numeric ? rows.size() : 0];
            @Nullable String[] text = new String[numeric ? 0 : rows.size()];
            Method accessor = component.getAccessor();
            accessor.trySetAccessible();
            int row = 0;
            for (Record record : rows) {
                Object cell = cell(accessor, record, row);
                if (numeric) {
                    numbers[row++] = number(cell);
                } else {
                    text[row++] = cell == null ? null : cell.toString();
                }
            }
            table = numeric ? table.with(component.getName(), numbers) : table.with(component.getName(), text);
        }
        return table;
    }

    private static @Nullable Object cell(Method accessor, Record record, int row) {
        try {
            return accessor.invoke(record);
        } catch (ReflectiveOperationException | IllegalArgumentException e) {
            throw new DataException(
                    "cannot read " + accessor.getName() + " from row " + (row + 1)
                            + ": the records must be of one class, which is public or in an open package",
                    e);
        }
    }

    private static double number(@Nullable Object cell) {
        if (cell instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        return cell instanceof Number number ? number.doubleValue() : Double.NaN;
    }
}
