package org.kemiri.io;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kemiri.Input;
import org.kemiri.NdArray;
import org.kemiri.io.internal.Numbers;

/** Reads the columns of a sheet as numbers or as labels, and refuses any cell that could be taken two ways. */
final class CsvCells {
    private static final Set<String> MISSING =
            Set.of("", "na", "n/a", "#n/a", "nan", "null", "\\n", "<na>", ".", "-", "?");

    /** Such as 1,234 or 1.234: a fraction in one country and over a thousand in another. */
    private static final Pattern MAYBE_GROUPED = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");

    private static final Pattern UNSEEN = Pattern.compile("[\\s\\p{Cc}\\p{Cf}]|\\.$");

    private static final char UNKNOWN = 0;

    private final CsvSheet sheet;
    private final Problems problems;
    private final char decimalMark;

    CsvCells(CsvSheet sheet, Problems problems) {
        this.sheet = sheet;
        this.problems = problems;
        decimalMark = findDecimalMark(sheet);
    }

    /** @param allowMissing whether a missing cell becomes NaN instead of a problem */
    NdArray read(CsvSheet.Column column, Input input, boolean allowMissing) {
        List<String> cells = column.cells();
        double[] numbers = new double[cells.size()];
        @Nullable String[] text = new String[cells.size()];
        int numeric = 0;
        int textual = 0;
        for (int row = 0; row < numbers.length; row++) {
            String cell = cells.get(row);
            numbers[row] = number(cell);
            if (!Double.isNaN(numbers[row])) {
                numeric++;
                if (input.integer() && numbers[row] != Math.rint(numbers[row])) {
                    report(column, row, "is not an integer");
                }
            } else if (!MISSING.contains(cell.toLowerCase(Locale.ROOT))) {
                text[row] = Normalizer.normalize(cell, Normalizer.Form.NFC);
                textual++;
            } else if (!allowMissing) {
                report(column, row, "is a missing value. Fill it in, or use --drop-incomplete");
            }
        }
        boolean labels = input.range() != null && textual > numeric;
        for (int row = 0; textual > 0 && row < numbers.length; row++) {
            String fault = labels
                    ? labelFault(cells.get(row), text[row] == null && !Double.isNaN(numbers[row]))
                    : numberFault(text[row], input);
            if (fault != null) {
                report(column, row, fault);
            }
        }
        if (labels) {
            checkLookalikes(column, text);
        }
        return labels ? NdArray.ofLabels(text) : NdArray.of(List.of(numbers.length), numbers, input.integer());
    }

    /** A slip of the hand must not split a group in two. */
    private void checkLookalikes(CsvSheet.Column column, @Nullable String[] labels) {
        Set<String> seen = new HashSet<>();
        Map<String, Integer> firstRows = new HashMap<>();
        for (int row = 0; row < labels.length; row++) {
            String label = labels[row];
            if (label != null && seen.add(label)) {
                String plain = UNSEEN.matcher(Normalizer.normalize(label, Normalizer.Form.NFKC))
                        .replaceAll("");
                Integer first = firstRows.putIfAbsent(plain.toLowerCase(Locale.ROOT), row);
                if (first != null) {
                    report(
                            column,
                            row,
                            "is nearly '" + labels[first] + "' of line " + sheet.lines[first]
                                    + ". Spell one group one way, and two groups further apart");
                }
            }
        }
    }

    private static @Nullable String labelFault(String cell, boolean number) {
        if (number) {
            return "is a number in a column of labels. If it is a label too, put a letter in it";
        }
        return cell.indexOf('\uFFFD') < 0 ? null : "is not UTF-8 text. Save the file as CSV UTF-8";
    }

    private @Nullable String numberFault(@Nullable String cell, Input input) {
        if (cell == null) {
            return null;
        } else if (cell.matches("[-+]?\\d[\\d.,' \u202F]*") && !cell.contains("..")) {
            return decimalMark == UNKNOWN || MAYBE_GROUPED.matcher(cell).matches()
                    ? "could be a fraction or have a thousands separator. Save the file with decimal points, no grouping, and commas between cells"
                    : "is not a plain number with the file's decimal " + (decimalMark == ',' ? "comma" : "point")
                            + ". Remove any thousands separators";
        }
        return "is not a number"
                + (input.integer() && input.range() == null
                        ? ". Labels can fill only an index that runs from 1 to a size"
                        : "");
    }

    /** NaN if the cell is no number, or not certainly one. */
    private double number(String cell) {
        if (cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false")) {
            return cell.equalsIgnoreCase("true") ? 1 : 0;
        } else if ((decimalMark != '.' && cell.indexOf('.') >= 0) || (decimalMark != ',' && cell.indexOf(',') >= 0)) {
            return Double.NaN;
        }
        return parse(cell).orElse(Double.NaN);
    }

    private static OptionalDouble parse(String cell) {
        return Numbers.parse(cell.replace(',', '.').replace('\u2212', '-'));
    }

    /** Semicolons hint at decimal commas, so there a mark counts only once some cell can be read no other way. */
    private static char findDecimalMark(CsvSheet sheet) {
        for (CsvSheet.Column column : sheet.columns) {
            for (String cell : column.cells()) {
                char mark = cell.indexOf(',') >= 0 ? ',' : cell.indexOf('.') >= 0 ? '.' : UNKNOWN;
                if (mark != UNKNOWN
                        && parse(cell).isPresent()
                        && !MAYBE_GROUPED.matcher(cell).matches()) {
                    return mark;
                }
            }
        }
        return sheet.separator == ';' ? UNKNOWN : '.';
    }

    private void report(CsvSheet.Column column, int row, String fault) {
        problems.add(column.name(), () -> {
            String cell = column.cells().get(row);
            return "line " + sheet.lines[row] + ", column " + (column.position() + 1) + " (" + column.name() + "): "
                    + (cell.isEmpty() ? "the empty cell" : "'" + CsvSheet.abridge(List.of(cell)) + "'") + " " + fault;
        });
    }
}
