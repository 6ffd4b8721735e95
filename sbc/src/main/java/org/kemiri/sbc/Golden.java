package org.kemiri.sbc;

import static org.kemiri.util.internal.Decimals.significant;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.kemiri.KemiriException;
import org.kemiri.sampler.Summary;
import org.kemiri.sbc.internal.stats.Normal;
import org.kemiri.sbc.internal.stats.Ranks;

/** A summary as lines of text, and its comparison with a later one within the Monte Carlo error of both. */
final class Golden {
    private static final String FORMAT = "# Kemiri golden summary, format 1";
    private static final String HEADER = "name\tmean\tmcse_mean\tsd\tmcse_sd";
    private static final double FALSE_ALARMS = 0.001;

    private Golden() {}

    static List<String> lines(Summary summary) {
        List<String> lines = new ArrayList<>(List.of(FORMAT, HEADER));
        figures(summary).forEach((name, f) -> lines.add(name + '\t' + f[0] + '\t' + f[1] + '\t' + f[2] + '\t' + f[3]));
        return lines;
    }

    /** Empty if the two agree. */
    static List<String> differences(Summary summary, List<String> golden, String source) {
        Map<String, double[]> stored = parse(golden, source);
        Map<String, double[]> now = figures(summary);
        double limit = -Normal.quantile(FALSE_ALARMS / (4 * Math.max(1, now.size())));
        List<String> differences = new ArrayList<>();
        now.forEach((name, figures) -> {
            double[] before = stored.remove(name);
            if (before == null) differences.add(name + " is new");
            for (int i = 0; before != null && i < figures.length; i += 2) {
                double errors = Math.abs(figures[i] - before[i]) / Math.hypot(figures[i + 1], before[i + 1]);
                // A constant has no Monte Carlo error, and its sd is rounding alone.
                boolean same = Ranks.tie(figures[i], before[i])
                        || (i > 0 && Ranks.tie(figures[0] + figures[i], figures[0] + before[i]));
                if (same || errors <= limit) continue;
                differences.add("the " + (i == 0 ? "mean" : "sd") + " of " + name + " was " + significant(before[i], 4)
                        + " and is " + significant(figures[i], 4)
                        + (Double.isFinite(errors) ? ", " + significant(errors, 2) + " standard errors away" : ""));
            }
        });
        stored.keySet().forEach(name -> differences.add(name + " is gone"));
        return differences;
    }

    /** The log density is left out: a harmless rewrite changes its constant. */
    private static Map<String, double[]> figures(Summary summary) {
        Map<String, double[]> figures = new LinkedHashMap<>();
        for (Summary.Row row : summary.rows()) {
            if (!row.name().endsWith("__"))
                figures.put(row.name(), new double[] {row.mean(), row.mcseMean(), row.sd(), row.mcseSd()});
        }
        return figures;
    }

    private static Map<String, double[]> parse(List<String> lines, String source) {
        if (lines.size() < 2 || !lines.get(0).endsWith(FORMAT))
            throw new KemiriException(source + " does not begin with: " + FORMAT);
        Map<String, double[]> figures = new LinkedHashMap<>();
        for (int i = 2; i < lines.size(); i++) {
            if (lines.get(i).isBlank()) continue;
            String[] cells = lines.get(i).split("\t", -1);
            try {
                if (cells.length != 5)
                    throw new NumberFormatException("expected a name and four numbers, between tabs");
                figures.put(
                        cells[0],
                        Arrays.stream(cells)
                                .skip(1)
                                .mapToDouble(Double::parseDouble)
                                .toArray());
            } catch (NumberFormatException e) {
                throw new KemiriException(source + ", line " + (i + 1) + ": " + e.getMessage(), e);
            }
        }
        return figures;
    }
}
