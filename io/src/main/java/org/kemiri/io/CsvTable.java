package org.kemiri.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.NdArray;
import org.kemiri.Table;
import org.kemiri.internal.data.Cells;
import org.kemiri.internal.data.ColumnNames;
import org.kemiri.io.internal.Numbers;

/** Reads the columns of a CSV or TSV file that a program uses. */
final class CsvTable {
    final CsvSheet sheet;
    private final Problems problems;
    private final Cells cells;
    private final Table table;

    /**
     * @param orders gives each variable's labels in order, or none
     * @throws DataException listing every faulty row and cell
     */
    CsvTable(Path file, List<Input> inputs, Function<Input, List<String>> orders, boolean allowMissing) {
        problems = new Problems(file.toString());
        List<String> wanted = inputs.stream()
                .filter(input -> input.rank() > 0)
                .map(Input::name)
                .toList();
        sheet = CsvSheet.read(
                file, name -> ColumnNames.inputOf(name, inputs).isPresent(), String.join(", ", wanted), problems);
        cells = new Cells(
                sheet.columns.stream().map(CsvSheet.Column::cells).toList(),
                sheet.separator == ';',
                Numbers::ofDecimal);
        int[] lines = sheet.lines;
        List<Map.Entry<String, NdArray>> columns = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        Footer footer = new Footer(sheet, cells);
        for (CsvSheet.Column column : sheet.columns) {
            Input input = ColumnNames.inputOf(column.name(), inputs).orElseThrow();
            if (seen.add(column.name())) {
                columns.add(Map.entry(column.name(), read(column, input, orders.apply(input), allowMissing)));
                if (input.range() == null) {
                    footer.weigh(column);
                }
            } else {
                problems.add(CsvSheet.ROWS, () -> "two columns are named " + column.name());
            }
        }
        footer.report(problems);
        if (lines.length == 0 && !problems.has(CsvSheet.ROWS)) {
            problems.add(CsvSheet.ROWS, () -> "there are no rows below the header");
        }
        problems.raise(name -> true);
        table = Table.empty()
                .withRowNames(row -> "line " + lines[row] + " of " + file)
                .withAll(columns);
    }

    Table table() {
        return table;
    }

    private NdArray read(CsvSheet.Column column, Input input, List<String> order, boolean allowMissing) {
        List<String> text = column.cells();
        Cells.Faults faults = (row, fault) -> report(column, row, fault);
        NdArray values = order.isEmpty()
                ? cells.read(
                        new Cells.Column(text, row -> "line " + sheet.lines[row], false, label -> false), input, faults)
                : Cells.inOrder(text, order, faults);
        for (int row = 0; row < text.size() && !allowMissing && !input.allowsMissing(); row++) {
            if (Double.isNaN(values.get(row)) && Cells.isMissing(text.get(row))) {
                report(column, row, "is a missing value. Fill it in, or use --drop-incomplete");
            }
        }
        return values;
    }

    private void report(CsvSheet.Column column, int row, String fault) {
        problems.add(column.name(), () -> {
            String cell = column.cells().get(row);
            return "line " + sheet.lines[row] + ", column " + (column.position() + 1) + " (" + column.name() + "): "
                    + (cell.isEmpty() ? "the empty cell" : "'" + CsvSheet.abridge(List.of(cell)) + "'") + " " + fault;
        });
    }
}
