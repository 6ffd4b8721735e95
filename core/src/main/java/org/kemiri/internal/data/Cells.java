package org.kemiri.internal.data;

import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kemiri.Input;
import org.kemiri.NdArray;
import org.kemiri.util.internal.Numerals;

/**
 * Judges cells of text, from any source, as numbers, labels or missing values, and refuses any that could be taken two
 * ways. A missing cell becomes NaN.
 */
public final class Cells {
    /**
     * @param cells each {@link #trim}med
     * @param declaredText whether the source itself says that these are text, so that digits in an index stay as spelt
     * @param isKnownLabel says which cells are labels however they look
     */
    public record Column(
            List<String> cells, IntFunction<String> rowNames, boolean declaredText, Predicate<String> isKnownLabel) {}

    @FunctionalInterface
    public interface Faults {
        /** @param fault completes a sentence about the cell */
        void report(int row, String fault);
    }

    private static final Set<String> MISSING =
            Set.of("", "na", "n/a", "#n/a", "nan", "null", "\\n", "<na>", ".", "-", "?");

    /** Such as 1,234 or 1.234: a fraction in one country and over a thousand in another. */
    private static final Pattern MAYBE_GROUPED = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");

    /** A double holds every integer of this many digits. */
    private static final int EXACT_DIGITS = 15;

    private static final char UNKNOWN = 0;

    private final ToDoubleFunction<String> converter;
    private final char decimalMark;

    /**
     * @param columns all that will be read, which share one decimal mark
     * @param hintsCommas whether a mark counts only once some cell can be read no other way, as between semicolons
     * @param converter gives the value of a well-formed decimal
     */
    public Cells(Collection<List<String>> columns, boolean hintsCommas, ToDoubleFunction<String> converter) {
        this.converter = converter;
        decimalMark = findDecimalMark(columns, hintsCommas ? UNKNOWN : '.');
    }

    public static String trim(String cell) {
        return cell.replace('\u00A0', ' ').strip();
    }

    public static boolean isMissing(String cell) {
        return MISSING.contains(cell.toLowerCase(Locale.ROOT));
    }

    /** Cells that must be among {@code order}, as positions in it. */
    public static NdArray inOrder(List<String> cells, List<String> order, Faults faults) {
        int[] places = Labels.find(cells, order);
        double[] positions = new double[places.length];
        for (int row = 0; row < places.length; row++) {
            positions[row] = places[row] < 0 ? Double.NaN : places[row] + 1;
            if (places[row] < 0 && !isMissing(cells.get(row))) {
                faults.report(row, "is not in the order given: " + Labels.abridge(order));
            }
        }
        return NdArray.of(List.of(places.length), positions, true).withLabels(order, order);
    }

    /** Numbers or, for an index, perhaps labels. */
    public NdArray read(Column column, Input input, Faults faults) {
        List<String> cells = column.cells();
        boolean isIndex = input.range() != null && input.rank() == 1;
        double[] numbers = new double[cells.size()];
        @Nullable String[] text = new String[cells.size()];
        int numeric = 0;
        int textual = 0;
        boolean spelt = column.declaredText();
        for (int row = 0; row < numbers.length; row++) {
            String cell = cells.get(row);
            numbers[row] = number(cell);
            if (!Double.isNaN(numbers[row])) {
                numeric++;
                spelt |= isIndex && isCode(cell);
            } else if (!isMissing(cell) || (isIndex && column.isKnownLabel().test(cell))) {
                text[row] = Normalizer.normalize(cell, Normalizer.Form.NFC);
                textual++;
            }
        }
        boolean labels = isIndex && (textual > numeric || spelt);
        for (int row = 0; row < numbers.length; row++) {
            String cell = cells.get(row);
            String fault = null;
            if (text[row] != null) {
                fault = labels ? encodingFault(cell) : numberFault(cell, input);
            } else if (labels && !Double.isNaN(numbers[row])) {
                text[row] = cell;
                fault = textual == 0 || column.isKnownLabel().test(cell)
                        ? null
                        : "is a number in a column of labels. If it is a label too, put a letter in it, or give the order of all the labels";
            } else if (input.integer() && numbers[row] % 1 != 0 && !Double.isNaN(numbers[row])) {
                fault = "is not an integer";
            }
            if (fault != null) {
                faults.report(row, fault);
            }
        }
        if (labels) {
            checkLookalikes(column, text, faults);
        }
        return labels ? NdArray.ofLabels(text) : NdArray.of(List.of(numbers.length), numbers, input.integer());
    }

    /** NaN if the cell is no number, or not certainly one. */
    public double number(String cell) {
        if (cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false")) {
            return cell.equalsIgnoreCase("true") ? 1 : 0;
        } else if ((decimalMark != '.' && cell.indexOf('.') >= 0) || (decimalMark != ',' && cell.indexOf(',') >= 0)) {
            return Double.NaN;
        }
        return parse(cell).orElse(Double.NaN);
    }

    /** Whether digits would lose something as a number: leading zeros, or those past a double's last. */
    private static boolean isCode(String cell) {
        return Numerals.isInteger(cell)
                && (cell.length() > EXACT_DIGITS || (cell.length() > 1 && cell.charAt(0) == '0'));
    }

    /** A slip of the hand must not split a group in two. */
    private static void checkLookalikes(Column column, @Nullable String[] labels, Faults faults) {
        Set<String> seen = new HashSet<>();
        Map<String, Integer> firstRows = new HashMap<>();
        for (int row = 0; row < labels.length; row++) {
            String label = labels[row];
            Integer first = label != null && seen.add(label) ? firstRows.putIfAbsent(Labels.rough(label), row) : null;
            if (first != null
                    && !(column.isKnownLabel().test(column.cells().get(row))
                            && column.isKnownLabel().test(column.cells().get(first)))) {
                faults.report(
                        row,
                        "is nearly '" + labels[first] + "' of "
                                + column.rowNames().apply(first)
                                + ". Spell one group one way, and two groups further apart");
            }
        }
    }

    private static @Nullable String encodingFault(String cell) {
        return cell.indexOf('\uFFFD') < 0 ? null : "is not UTF-8 text. Save it as UTF-8";
    }

    private String numberFault(String cell, Input input) {
        if (cell.matches("[-+]?\\d[\\d.,' \u202F]*") && !cell.contains("..")) {
            return decimalMark == UNKNOWN || MAYBE_GROUPED.matcher(cell).matches()
                    ? "could be a fraction or have a thousands separator. Write decimal points and no grouping"
                            + (decimalMark == UNKNOWN ? ", with commas between cells" : "")
                    : "is not a plain number with a decimal " + (decimalMark == ',' ? "comma" : "point")
                            + ". Use one decimal mark throughout, and no thousands separators";
        }
        return "is not a number"
                + (input.integer() && input.range() == null
                        ? ". Labels can fill an index that runs from 1 to a size, or a variable whose order you give"
                        : "");
    }

    private OptionalDouble parse(String cell) {
        return Numerals.parse(cell.replace(',', '.').replace('\u2212', '-'), converter);
    }

    private char findDecimalMark(Collection<List<String>> columns, char otherwise) {
        for (List<String> column : columns) {
            for (String cell : column) {
                char mark = cell.indexOf(',') >= 0 ? ',' : cell.indexOf('.') >= 0 ? '.' : UNKNOWN;
                if (mark != UNKNOWN
                        && parse(cell).isPresent()
                        && !MAYBE_GROUPED.matcher(cell).matches()) {
                    return mark;
                }
            }
        }
        return otherwise;
    }
}
