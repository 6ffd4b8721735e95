package org.kemiri.sbc.study;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kemiri.util.internal.Decimals;
import org.kemiri.util.internal.TextTable;

/**
 * What a {@link Design} found.
 *
 * @param names what was varied
 * @param rows in order of their settings, those that a search added too
 * @param target NaN if there was no search
 * @param least for each combination of the other names' values
 * @param notes how the study was set up
 * @param doubts reasons not to trust it
 */
public record DesignReport(
        String model,
        Decision decision,
        List<String> names,
        List<Row> rows,
        double target,
        List<Least> least,
        List<String> notes,
        List<String> doubts) {
    /** An estimate with its Monte Carlo standard error. Both are NaN if no simulation bears on it. */
    public record Figure(double value, double standardError) {
        /** The estimate, and its error in brackets. */
        public String format(boolean isShare) {
            return Double.isNaN(value)
                    ? "-"
                    : isShare
                            ? Decimals.fixed(value, 3) + " (" + Decimals.fixed(standardError, 3) + ")"
                            : Decimals.estimate(value, 3) + " (" + Decimals.significant(standardError, 1) + ")";
        }
    }

    /**
     * One setting's simulations.
     *
     * @param assurance the share that reached the decision. A fit that failed did not
     * @param width the mean width of the central 95% interval of the decision's quantity
     * @param wrong among those that reached it, the share whose truth is on the other side: for {@code mu > 0} and
     *     {@code mu != 0}, errors of sign
     * @param exaggeration among those that reached it, the estimates' mean distance from the claim's limit over that of the
     *     true values
     * @param unhealthy fits that diverged or mixed poorly. They are counted like the others
     */
    public record Row(
            List<Double> setting,
            int simulations,
            Figure assurance,
            Figure width,
            Figure wrong,
            Figure exaggeration,
            int unhealthy,
            int failed) {
        public Row {
            setting = List.copyOf(setting);
        }
    }

    /**
     * The least value of the first name that reaches the target.
     *
     * @param others the values of the other names
     * @param value NaN if none that was tried does
     * @param low and {@code high} are where the curve lies two standard errors from the target; NaN past what was tried
     * @param sentence says all that in words
     */
    public record Least(List<Double> others, double value, double low, double high, String sentence) {
        public Least {
            others = List.copyOf(others);
        }
    }

    public DesignReport {
        names = List.copyOf(names);
        rows = List.copyOf(rows);
        least = List.copyOf(least);
        notes = List.copyOf(notes);
        doubts = List.copyOf(doubts);
    }

    public boolean isReliable() {
        return doubts.isEmpty();
    }

    public String title() {
        return model + ": the chance of deciding that " + decision;
    }

    /** As in "N = 25, sigma = 2". */
    public static String describe(List<String> names, List<Double> values) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> names.get(i) + " = " + Decimals.significant(values.get(i), 9))
                .collect(Collectors.joining(", "));
    }

    /** A heading and then the rows, as they are printed. */
    public List<List<String>> table() {
        List<List<String>> lines = new ArrayList<>();
        List<String> heading = new ArrayList<>(names);
        heading.addAll(List.of("assurance", "width", "wrong", "exaggeration"));
        lines.add(heading);
        for (Row row : rows) {
            List<String> cells = new ArrayList<>();
            row.setting.forEach(value -> cells.add(Decimals.significant(value, 9)));
            cells.addAll(List.of(
                    row.assurance.format(true),
                    row.width.format(false),
                    row.wrong.format(true),
                    row.exaggeration.format(false)));
            lines.add(cells);
        }
        return lines;
    }

    @Override
    public String toString() {
        List<String> lines = new ArrayList<>(List.of(title(), ""));
        lines.addAll(TextTable.ofNumbers(table()));
        lines.add("");
        least.forEach(each -> lines.add(each.sentence));
        lines.addAll(doubts);
        lines.addAll(notes);
        return String.join("\n", lines);
    }
}
