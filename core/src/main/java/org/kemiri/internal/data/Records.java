package org.kemiri.internal.data;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.NdArray;

/** Reads columns from a list of records. */
public final class Records {
    private Records() {}

    public static List<Map.Entry<String, NdArray>> read(List<? extends Record> rows) {
        List<Map.Entry<String, NdArray>> columns = new ArrayList<>();
        if (rows.isEmpty()) {
            return columns;
        }
        for (RecordComponent component : rows.get(0).getClass().getRecordComponents()) {
            Method accessor = component.getAccessor();
            accessor.trySetAccessible();
            TypedColumn column = new TypedColumn();
            int row = 0;
            for (Record record : rows) {
                column.add(cell(accessor, record, row++));
            }
            columns.add(Map.entry(component.getName(), column.build()));
        }
        return columns;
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
}
