package org.kemiri.util.internal;

import java.util.ArrayList;
import java.util.List;

/** Lays out rows of cells as lines whose columns stand two spaces apart. */
public final class TextTable {
    private TextTable() {}

    /** Every column flush left. */
    public static List<String> ofWords(List<List<String>> rows) {
        return lines(rows, false);
    }

    /** The first column flush left, and the rest flush right. */
    public static List<String> ofNumbers(List<List<String>> rows) {
        return lines(rows, true);
    }

    private static List<String> lines(List<List<String>> rows, boolean flushRight) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], row.get(column).length());
            }
        }
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = row.get(column);
                String padding = " ".repeat(widths[column] - cell.length());
                line.append(flushRight && column > 0 ? padding + cell : cell + padding)
                        .append("  ");
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }
}
