package org.kemiri.io;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.kemiri.internal.data.Cells;

/** Tells a last row of totals from an observation, by its words or by its sums. */
final class Footer {
    private static final Pattern WORD = Pattern.compile(
            "(?iu)((grand|sub|overall|column)[ -]?)?(totals?|sums?|summe|gesamt|totale|totaal|somme|suma|mean|average|avg)"
                    + "( ?\\(.*\\))?[:.]?|overall");

    /** Sums of fewer numbers than these, in a column and in all, occur by chance, as in 1, 2, 3. */
    private static final int LEAST_IN_COLUMN = 3;

    private static final int LEAST_IN_ALL = 5;

    /** Each column that is looked at costs a pass over the file. */
    private static final int MOST_REREAD = 4;

    private final CsvSheet sheet;
    private final Cells cells;
    private int summed;
    private boolean anySum;

    Footer(CsvSheet sheet, Cells cells) {
        this.sheet = sheet;
        this.cells = cells;
    }

    /** Notes whether a column of numbers ends in the sum of the others, to the digits that it shows. */
    void weigh(CsvSheet.Column column) {
        List<String> text = column.cells();
        double last = text.isEmpty() ? Double.NaN : cells.number(text.get(text.size() - 1));
        double sum = 0;
        int terms = 0;
        boolean standsOut = Double.isFinite(last) && last != 0;
        for (int row = 0; standsOut && row < text.size() - 1; row++) {
            double number = cells.number(text.get(row));
            standsOut = !(Math.abs(number) >= Math.abs(last));
            if (Math.abs(number) > 0) {
                sum += number;
                terms++;
            }
        }
        boolean isSum = standsOut && terms > 1 && Math.abs(sum - last) <= rounding(last, terms);
        anySum |= isSum;
        summed += isSum && terms >= LEAST_IN_COLUMN ? terms : 0;
    }

    void report(Problems problems) {
        boolean named = endsAloneIn(cell -> WORD.matcher(cell).matches());
        if (named || summed >= LEAST_IN_ALL || (anySum && endsAloneIn(String::isEmpty))) {
            problems.add(
                    CsvSheet.ROWS,
                    () -> "line " + sheet.lines[sheet.lines.length - 1] + " looks like a total, not an observation"
                            + (named ? "" : ", since it holds the sum of the rows above") + ": "
                            + CsvSheet.abridge(sheet.lastRow) + ". Delete the row or, if it is data, move it up");
        }
    }

    /** Whether some column, used or not, has such a cell in its last row and in no other. */
    private boolean endsAloneIn(Predicate<String> kind) {
        List<String> last = sheet.lastRow;
        return sheet.lines.length > 1
                && IntStream.range(0, sheet.names().size())
                        .filter(position -> kind.test(position < last.size() ? last.get(position) : ""))
                        .limit(MOST_REREAD)
                        .anyMatch(position ->
                                sheet.cellsOf(position).stream().filter(kind).count() == 1);
    }

    /** Whole numbers add exactly. Each term of a fraction may have been rounded as the sum was. */
    private static double rounding(double sum, int terms) {
        int decimals = BigDecimal.valueOf(sum).stripTrailingZeros().scale();
        return (decimals > 1 ? Math.sqrt(terms) * Math.pow(10, -decimals) : 0) + terms * Math.ulp(sum);
    }
}
