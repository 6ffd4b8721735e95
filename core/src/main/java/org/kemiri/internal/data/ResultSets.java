package org.kemiri.internal.data;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.NdArray;

/** Reads columns from JDBC. Each cell counts as what it is: in SQLite, a column's declared type binds none of them. */
public final class ResultSets {
    private ResultSets() {}

    /** Two columns may have one name. */
    public static List<Map.Entry<String, NdArray>> read(ResultSet rows) throws SQLException {
        ResultSetMetaData about = rows.getMetaData();
        int[] types = new int[about.getColumnCount()];
        String[] names = new String[types.length];
        TypedColumn[] columns = new TypedColumn[types.length];
        for (int i = 0; i < types.length; i++) {
            types[i] = about.getColumnType(i + 1);
            names[i] = about.getColumnLabel(i + 1);
            columns[i] = new TypedColumn();
        }
        while (rows.next()) {
            for (int i = 0; i < types.length; i++) {
                columns[i].add(cell(rows, i + 1, types[i]));
            }
        }
        List<Map.Entry<String, NdArray>> named = new ArrayList<>();
        for (int i = 0; i < types.length; i++) {
            named.add(Map.entry(names[i], columns[i].build()));
        }
        return named;
    }

    /** What is neither a number nor a boolean is spelt by the driver. */
    private static @Nullable Object cell(ResultSet rows, int position, int type) throws SQLException {
        Object cell = switch (type) {
            // Some drivers let a stream be read only once.
            case Types.CLOB, Types.NCLOB, Types.LONGVARBINARY, Types.SQLXML -> rows.getString(position);
            default -> rows.getObject(position);
        };
        return cell == null || cell instanceof Number || cell instanceof Boolean || cell instanceof String
                ? cell
                : rows.getString(position);
    }
}
