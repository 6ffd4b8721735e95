package org.kemiri.io;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.kemiri.DataException;
import org.kemiri.io.internal.FileErrors;

/**
 * The text of the wanted columns of a CSV or TSV file. The separator and the header are the ones under which the most
 * names are wanted, so a title above the header does no harm.
 */
final class CsvSheet {
    /** Problems of whole rows are kept under this name. */
    static final String ROWS = "the rows";

    private static final String SEPARATORS = ",;\t|";
    private static final int MAX_TITLE_ROWS = 100;

    /** @param position counted from 0 */
    record Column(String name, int position, List<String> cells) {}

    private record Header(char separator, long line, List<String> names, long wanted) {}

    final char separator;
    final List<Column> columns = new ArrayList<>();

    /** The line of the file on which each row starts. */
    final int[] lines;

    /** @throws DataException if no column is {@code wanted} */
    static CsvSheet read(Path file, Predicate<String> wanted, String wantedNames, Problems problems) {
        try {
            Header header = findHeader(file, wanted);
            if (header.wanted() == 0) {
                throw new DataException(file + " has no header that names the model's data (" + wantedNames + "). "
                        + (header.names().isEmpty()
                                ? "The file is empty"
                                : "Its first row is " + abridge(header.names())));
            }
            return new CsvSheet(file, header, wanted, problems);
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        } catch (UncheckedIOException e) {
            throw FileErrors.reading(file, Objects.requireNonNull(e.getCause()));
        } catch (CsvParseException e) {
            throw new DataException(
                    file + " is not valid CSV: " + e.getMessage()
                            + (e.getCause() == null ? "" : ". " + e.getCause().getMessage()),
                    e);
        }
    }

    private CsvSheet(Path file, Header header, Predicate<String> wanted, Problems problems) throws IOException {
        separator = header.separator();
        int width = header.names().size();
        for (int position = 0; position < width; position++) {
            if (wanted.test(header.names().get(position))) {
                columns.add(new Column(header.names().get(position), position, new ArrayList<>()));
            }
        }
        IntStream.Builder starts = IntStream.builder();
        List<Long> blanks = new ArrayList<>();
        try (CsvReader<CsvRecord> reader = open(file, separator)) {
            for (CsvRecord record : reader) {
                long line = record.getStartingLineNumber();
                List<String> cells = cells(record);
                if (line <= header.line() || cells.equals(header.names()) || isComment(cells, width)) {
                    continue;
                } else if (cells.isEmpty()) {
                    blanks.add(line);
                } else if (cells.size() > width || record.getFieldCount() < width) {
                    problems.add(
                            ROWS,
                            () -> "line " + line + " has " + record.getFieldCount() + " cells, but the header has "
                                    + width + ": " + abridge(cells));
                } else if (isTotal(cells)) {
                    problems.add(
                            ROWS,
                            () -> "line " + line + " looks like a total, not an observation: " + abridge(cells)
                                    + ". Delete the row, or rename its label");
                } else {
                    for (long blank : width == 1 ? blanks : List.<Long>of()) {
                        problems.add(
                                ROWS,
                                () -> "line " + blank
                                        + " is empty, which in a file of one column may be a missing value");
                    }
                    blanks.clear();
                    starts.add((int) line);
                    columns.forEach(column ->
                            column.cells().add(column.position() < cells.size() ? cells.get(column.position()) : ""));
                }
            }
        }
        lines = starts.build().toArray();
    }

    private static Header findHeader(Path file, Predicate<String> wanted) throws IOException {
        Header best = new Header(',', 0, List.of(), 0);
        for (char separator : SEPARATORS.toCharArray()) {
            try (CsvReader<CsvRecord> reader = open(file, separator)) {
                Iterator<CsvRecord> records = reader.iterator();
                for (int row = 0; row <= MAX_TITLE_ROWS && records.hasNext(); row++) {
                    CsvRecord record = records.next();
                    List<String> names = cells(record);
                    long found = names.stream().filter(wanted).distinct().count();
                    if (found > best.wanted() || best.names().isEmpty()) {
                        best = new Header(separator, record.getStartingLineNumber(), names, found);
                    }
                }
            } catch (CsvParseException e) {
                // Quotes make no sense under the wrong separator. Under the right one, reading the rows reports them.
                if (separator == SEPARATORS.charAt(SEPARATORS.length() - 1)
                        && best.names().isEmpty()) {
                    throw e;
                }
            }
        }
        return best;
    }

    private static CsvReader<CsvRecord> open(Path file, char separator) throws IOException {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .trimWhitespacesAroundQuotes(true)
                .skipEmptyLines(false)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .ofCsvRecord(file);
    }

    /** Without the space around each cell, and without empty cells at the end. */
    private static List<String> cells(CsvRecord record) {
        List<String> cells = new ArrayList<>(record.getFieldCount());
        for (String field : record.getFields()) {
            cells.add(field.replace('\u00A0', ' ').strip());
        }
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return cells;
    }

    private static boolean isComment(List<String> cells, int width) {
        return cells.size() < width && !cells.isEmpty() && cells.get(0).startsWith("# ");
    }

    private static boolean isTotal(List<String> cells) {
        String label = cells.get(0);
        return label.equalsIgnoreCase("total")
                || label.equalsIgnoreCase("totals")
                || label.equalsIgnoreCase("grand total");
    }

    static String abridge(List<String> cells) {
        String row = String.join(" | ", cells).replaceAll("\\p{Cntrl}", " ");
        return row.length() <= 100 ? row : row.substring(0, 100) + "...";
    }
}
