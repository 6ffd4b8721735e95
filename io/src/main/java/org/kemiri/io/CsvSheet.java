package org.kemiri.io;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.kemiri.DataException;
import org.kemiri.internal.data.Cells;
import org.kemiri.io.internal.FileErrors;

/**
 * The text of the wanted columns of a CSV or TSV file. The separator and the header are the ones under which the most
 * names are wanted, so a title above the header does no harm.
 */
final class CsvSheet {
    /** Problems of whole rows are kept under this name. */
    static final String ROWS = "the rows";

    /** Spaces are the last resort, since the words of a title could pass for names. */
    private static final String SEPARATORS = ",;\t| ";

    private static final int MAX_COLUMNS = 1_000_000;
    private static final int MAX_TITLE_ROWS = 100;

    /** @param position counted from 0 */
    record Column(String name, int position, List<String> cells) {}

    private record Header(char separator, long line, List<String> names, long wanted) {}

    private final Path file;
    private final Header header;
    final char separator;
    final List<Column> columns = new ArrayList<>();

    /** The line of the file on which each row starts. */
    final int[] lines;

    /** Every cell of the last row. */
    List<String> lastRow = List.of();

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
            return new CsvSheet(
                    file, header, position -> wanted.test(header.names().get(position)), problems);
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

    private CsvSheet(Path file, Header header, IntPredicate wanted, Problems problems) throws IOException {
        this.file = file;
        this.header = header;
        separator = header.separator();
        int width = header.names().size();
        for (int position = 0; position < width; position++) {
            if (wanted.test(position)) {
                columns.add(new Column(header.names().get(position), position, new ArrayList<>()));
            }
        }
        IntStream.Builder starts = IntStream.builder();
        List<Long> blanks = new ArrayList<>();
        int rows = 0;
        int named = 0;
        try (CsvReader<CsvRecord> reader = open(file, separator)) {
            for (CsvRecord record : reader) {
                long line = record.getStartingLineNumber();
                List<String> all = cells(record, separator);
                if (line <= header.line() || all.equals(header.names()) || isComment(all, width, separator)) {
                    continue;
                }
                // R's write.table numbers the rows, in a first column that has no name.
                boolean isNumbered = named == rows
                        && Character.isWhitespace(separator)
                        && all.size() == width + 1
                        && all.get(0).equals(Integer.toString(rows + 1));
                List<String> cells = isNumbered ? all.subList(1, all.size()) : all;
                int count = separator == ' ' ? all.size() : record.getFieldCount();
                rows += all.isEmpty() ? 0 : 1;
                named += isNumbered ? 1 : 0;
                if (cells.isEmpty()) {
                    blanks.add(line);
                } else if (cells.size() > width || count < width || (named > 0 && !isNumbered)) {
                    boolean isFirst = rows == 1;
                    int expected = named > 0 ? width + 1 : width;
                    problems.add(ROWS, () -> misfit(line, all, count, expected, isFirst));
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
                    lastRow = cells;
                    columns.forEach(column ->
                            column.cells().add(column.position() < cells.size() ? cells.get(column.position()) : ""));
                }
            }
        }
        lines = starts.build().toArray();
    }

    List<String> names() {
        return header.names();
    }

    /** The cells of any column, read again from the file. */
    List<String> cellsOf(int position) {
        try {
            return new CsvSheet(file, header, column -> column == position, new Problems(ROWS))
                    .columns
                    .get(0)
                    .cells();
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        }
    }

    private String misfit(long line, List<String> cells, int count, int expected, boolean isFirst) {
        int width = header.names().size();
        String hint = "";
        if (count == width + 1 && (isFirst || expected > width)) {
            hint = ". If the first holds R's row names, write the table with row.names = FALSE";
        } else if (separator == ' ') {
            hint = ". Between spaces, a missing value needs NA, and a label with a space needs quotes";
        }
        return "line " + line + " has " + count + " cells, but the header has " + width
                + (expected > width ? " and the rows above are numbered" : "") + ": " + abridge(cells) + hint;
    }

    private static Header findHeader(Path file, Predicate<String> wanted) throws IOException {
        Header best = new Header(',', 0, List.of(), 0);
        for (char separator : SEPARATORS.toCharArray()) {
            if (separator == ' ' && best.wanted() > 0) {
                break;
            }
            try (CsvReader<CsvRecord> reader = open(file, separator)) {
                Iterator<CsvRecord> records = reader.iterator();
                for (int row = 0; row <= MAX_TITLE_ROWS && records.hasNext(); row++) {
                    CsvRecord record = records.next();
                    List<String> names = cells(record, separator);
                    long found = isComment(names, 0, separator)
                            ? 0
                            : names.stream().filter(wanted).distinct().count();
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
                .trimWhitespacesAroundQuotes(separator != ' ')
                .skipEmptyLines(false)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .build(CsvRecordHandler.of(fields -> fields.maxFields(MAX_COLUMNS)), file);
    }

    /** Without the space around each cell, and without empty cells at the end. Several spaces are one separator. */
    private static List<String> cells(CsvRecord record, char separator) {
        List<String> cells = new ArrayList<>(record.getFieldCount());
        for (String field : record.getFields()) {
            if (separator != ' ' || !field.isEmpty()) {
                cells.add(Cells.trim(field));
            }
        }
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return cells;
    }

    private static boolean isComment(List<String> cells, int width, char separator) {
        return !cells.isEmpty()
                && (separator == ' '
                        ? cells.get(0).equals("#")
                        : cells.size() < width && cells.get(0).startsWith("# "));
    }

    private static boolean isTotal(List<String> cells) {
        String label = cells.get(0);
        return label.equalsIgnoreCase("total")
                || label.equalsIgnoreCase("totals")
                || label.equalsIgnoreCase("subtotal")
                || label.equalsIgnoreCase("grand total");
    }

    static String abridge(List<String> cells) {
        String row = String.join(" | ", cells).replaceAll("\\p{Cntrl}", " ");
        return row.length() <= 100 ? row : row.substring(0, 100) + "...";
    }
}
