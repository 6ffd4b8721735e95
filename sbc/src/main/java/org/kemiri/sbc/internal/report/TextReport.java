package org.kemiri.sbc.internal.report;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.sbc.FitHealth;
import org.kemiri.sbc.QuantityReport;
import org.kemiri.sbc.Replay;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Simulation;
import org.kemiri.util.internal.Decimals;
import org.kemiri.util.internal.Plural;
import org.kemiri.util.internal.TextTable;

/** The terminal report: the verdict, a row per quantity with the worst first, then the findings. */
public final class TextReport {
    /** The columns that {@link #row} fills. */
    public static final List<String> HEADER =
            List.of("quantity", "ranks", "adjusted p", "bias in sd [99%]", "width [99%]", "90% covers", "shape");

    private static final int MOST_ROWS = 12;
    private static final int SPARKS = 10;
    private static final String LEVELS = "▁▂▃▄▅▆▇█";

    private TextReport() {}

    public static String of(SbcReport report) {
        StringBuilder text = new StringBuilder(report.headline()).append("\n\n");
        List<QuantityReport> quantities = report.quantities();
        if (!quantities.isEmpty()) {
            List<List<String>> rows = new ArrayList<>(List.of(HEADER));
            quantities.stream().limit(MOST_ROWS).forEach(quantity -> rows.add(row(quantity)));
            for (String line : TextTable.ofWords(rows))
                text.append("  ").append(line).append('\n');
            if (quantities.size() > MOST_ROWS) text.append("  and " + (quantities.size() - MOST_ROWS) + " more\n");
            text.append('\n');
        }
        for (String finding : report.findings()) text.append(finding.indent(2));
        for (String note : report.info().notes()) text.append("  ").append(note).append('\n');
        return text.toString().stripTrailing();
    }

    public static String of(Replay replay) {
        Simulation simulation = replay.simulation();
        FitHealth health = simulation.health();
        StringBuilder text = new StringBuilder(
                "Simulation " + simulation.number() + " of " + replay.info().model());
        text.append(", seed " + replay.info().seed() + ": " + health.status().label());
        if (health.status() == FitHealth.Status.FAILED) return text + "\n  " + health.failure();
        text.append(" (thinned by " + health.thin() + ", " + Plural.count(Math.round(health.ess()), "effective draw"));
        text.append(", " + Plural.count(health.divergences(), "divergence") + ")\n\n");
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(
                "quantity", "truth", "mean", "sd", "rank of " + replay.info().draws()));
        for (int q = 0; q < simulation.quantities().size(); q++) {
            Simulation.Ranked value = simulation.quantities().get(q);
            rows.add(List.of(
                    replay.info().quantities().get(q),
                    Decimals.significant(value.truth(), 4),
                    Decimals.significant(value.mean(), 4),
                    Decimals.significant(value.sd(), 3),
                    value.isMissing() ? "" : Integer.toString(value.rank())));
        }
        for (String line : TextTable.ofWords(rows))
            text.append("  ").append(line).append('\n');
        replay.fit().ifPresent(fit -> text.append('\n').append(fit.summary().format(3)));
        return text.toString().stripTrailing();
    }

    public static List<String> row(QuantityReport quantity) {
        return List.of(
                quantity.name(),
                sparkline(quantity),
                Figures.probability(quantity.adjustedP()),
                Figures.interval(quantity.bias()),
                Figures.interval(quantity.width()),
                Figures.percent(quantity.coverage(0.9).observed().value()),
                quantity.shape().label());
    }

    /** Heights are densities, since bars may span unequal numbers of ranks. Uniform ranks stand at half height. */
    private static String sparkline(QuantityReport quantity) {
        int bins = quantity.histogram().size();
        double[] heights = new double[Math.min(SPARKS, bins)];
        double top = 2;
        for (int bar = 0; bar < heights.length; bar++) {
            int from = bar * bins / heights.length;
            int to = (bar + 1) * bins / heights.length;
            heights[bar] = (double) quantity.count(from, to) * bins / ((double) (to - from) * quantity.ranked());
            top = Math.max(top, heights[bar]);
        }
        StringBuilder line = new StringBuilder();
        for (double height : heights) {
            line.append(LEVELS.charAt(Math.max(0, (int) Math.round(LEVELS.length() * height / top) - 1)));
        }
        return line.toString();
    }
}
