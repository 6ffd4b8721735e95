package org.kemiri.internal.data;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.Table;

/** Reads a table from JDBC. */
public final class ResultSets {
    private ResultSets() {}

    public static Table read(ResultSet rows) throws SQLException {
        ResultSetMetaData about = rows.getMetaData();
        List<Column> columns = new ArrayList<>();
        for (int i = 1; i <= about.getColumnCount(); i++) {
            columns.add(new Column(i, about.getColumnLabel(i), about.getColumnType(i)));
        }
        int count = 0;
        for (; rows.next(); count++) {
            for (Column column : columns) {
                column.read(rows, count);
            }
        }
        Table table = Table.empty();
        for (Column column : columns) {
            table = column.isNumber()
                    ? table.with(column.name, Arrays.copyOf(column.numbers, count))
                    : table.with(column.name, column.text.toArray(new String[0]));
        }
        return table;
    }

    private static final class Column {
        private final int position;
        private final String name;
        private final int type;
        private final List<@Nullable String> text = new ArrayList<>();

        /** A driver makes a new string for each cell, and keys repeat. */
        private final Map<String, String> distinct = new HashMap<>();

        private double[] numbers = new double[16];

        Column(int position, String name, int type) {
            this.position = position;
            this.name = name;
            this.type = type;
        }

        boolean isNumber() {
            return switch (type) {
                case Types.BOOLEAN, Types.BIT, Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> true;
                case Types.REAL, Types.FLOAT, Types.DOUBLE, Types.NUMERIC, Types.DECIMAL -> true;
                default -> false;
            };
        }

        void read(ResultSet rows, int row) throws SQLException {
            if (isNumber()) {
                boolean flag = type == Types.BOOLEAN || type == Types.BIT;
                double value = flag ? (rows.getBoolean(position) ? 1 : 0) : rows.getDouble(position);
                numbers = row < numbers.length ? numbers : Arrays.copyOf(numbers, 2 * row);
                numbers[row] = rows.wasNull() ? Double.NaN : value;
            } else {
                String cell = rows.getString(position);
                boolean padded = type == Types.CHAR || type == Types.NCHAR;
                text.add(
                        cell == null
                                ? null
                                : distinct.computeIfAbsent(cell, key -> padded ? key.stripTrailing() : key));
            }
        }
    }
}
