package org.kemiri.io;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.Program;
import org.kemiri.Table;

/** Reads the columns of a CSV or TSV file that a program uses. */
final class CsvTable {
    private CsvTable() {}

    /** @throws DataException listing every faulty row and cell */
    static Table read(Path file, Program program, boolean allowMissing) {
        Problems problems = new Problems(file.toString());
        List<String> wanted = program.inputs().stream()
                .filter(input -> input.rank() > 0)
                .map(Input::name)
                .toList();
        CsvSheet sheet = CsvSheet.read(
                file, name -> Table.inputOf(name, program).isPresent(), String.join(", ", wanted), problems);
        CsvCells cells = new CsvCells(sheet, problems);
        int[] lines = sheet.lines;
        Table table = Table.empty().withRowNames(row -> "line " + lines[row] + " of " + file);
        Set<String> seen = new HashSet<>();
        for (CsvSheet.Column column : sheet.columns) {
            Input input = Table.inputOf(column.name(), program).orElseThrow();
            if (seen.add(column.name())) {
                table = table.with(column.name(), cells.read(column, input, allowMissing || input.allowsMissing()));
            } else {
                problems.add(CsvSheet.ROWS, () -> "two columns are named " + column.name());
            }
        }
        if (lines.length == 0 && !problems.has(CsvSheet.ROWS)) {
            problems.add(CsvSheet.ROWS, () -> "there are no rows below the header");
        }
        problems.raise(name -> true);
        return table;
    }
}
