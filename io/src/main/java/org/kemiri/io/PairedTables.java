package org.kemiri.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.Program;
import org.kemiri.Table;
import org.kemiri.internal.data.ColumnNames;

/** Tables in several files, some of which hold other columns of the same rows. */
final class PairedTables {
    /** The columns that some files hold of one set of rows. */
    record Rows(List<Path> files, Table table) {}

    private PairedTables() {}

    /**
     * @param join whether paired tables become one, so that they can lose the same rows
     * @throws DataException if two tables that are paired row by row do not hold the same rows
     */
    static List<Rows> of(Map<Path, CsvTable> tables, Program program, boolean join) {
        List<Rows> all = new ArrayList<>();
        tables.forEach((file, csv) -> {
            for (int i = 0; i < all.size(); i++) {
                Rows earlier = all.get(i);
                if (earlier.table().pairsWith(csv.table(), program)) {
                    for (Path partner : earlier.files()) {
                        String paired = "the model pairs " + partner + " and " + file + " row by row, but ";
                        requireSameRows(Objects.requireNonNull(tables.get(partner)).sheet, csv.sheet, program, paired);
                    }
                    if (join) {
                        List<Path> files = new ArrayList<>(earlier.files());
                        files.add(file);
                        all.set(i, new Rows(files, earlier.table().withColumnsOf(csv.table())));
                        return;
                    }
                }
            }
            all.add(new Rows(List.of(file), csv.table()));
        });
        return all;
    }

    private static void requireSameRows(CsvSheet one, CsvSheet other, Program program, String paired) {
        if (one.lines.length != other.lines.length) {
            throw new DataException(paired + "they have " + one.lines.length + " and " + other.lines.length + " rows");
        }
        for (String name : one.names().stream().filter(other.names()::contains).toList()) {
            List<String> cells = one.cellsOf(one.names().indexOf(name));
            List<String> others = other.cellsOf(other.names().indexOf(name));
            int row = Arrays.mismatch(cells.toArray(), others.toArray());
            boolean isIndex = ColumnNames.inputOf(name, program.inputs())
                    .map(Input::range)
                    .isPresent();
            if (row >= 0 && (isIndex || holdSameKeys(cells, others))) {
                throw new DataException(paired + name + " is '" + cells.get(row) + "' in line " + one.lines[row]
                        + " of the first and '" + others.get(row) + "' in line " + other.lines[row]
                        + " of the second. Sort both the same way, or join them in one file");
            }
        }
    }

    /** The same cells in another order, or ids of which most are in both. A column of notes is neither. */
    private static boolean holdSameKeys(List<String> cells, List<String> others) {
        Set<String> shared = new HashSet<>(cells);
        boolean areIds = shared.size() == cells.size();
        shared.retainAll(new HashSet<>(others));
        return (areIds && 2 * shared.size() > cells.size())
                || cells.stream()
                        .sorted()
                        .toList()
                        .equals(others.stream().sorted().toList());
    }
}
