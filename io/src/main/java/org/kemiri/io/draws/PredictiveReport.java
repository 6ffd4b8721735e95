package org.kemiri.io.draws;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.internal.html.Page;
import org.kemiri.io.internal.html.Plot;
import org.kemiri.io.internal.html.Plot.Ink;
import org.kemiri.io.internal.html.PlotAxis;
import org.kemiri.io.results.Owner;
import org.kemiri.io.results.ResultFile;
import org.kemiri.io.results.ResultFolder;
import org.kemiri.sampler.PredictiveCheck;
import org.kemiri.util.internal.Quantiles;

/** A predictive check as one offline page: the distribution of each observed variable, and of its statistics. */
public final class PredictiveReport {
    private static final int LEVELS = 100;
    private static final int BINS = 24;

    private PredictiveReport() {}

    /** Writes the check as {@code predictive.html} in a folder, and returns that file. */
    public static Path write(PredictiveCheck check, ResultFolder folder, Owner owner) {
        return ResultFile.claim(folder, "predictive.html", owner, file -> Page.hasTitle(file, check.title()))
                .write(file -> write(check, file));
    }

    /** Writes the check as a page of HTML. */
    public static void write(PredictiveCheck check, Path file) {
        List<Map<String, ?>> cards = new ArrayList<>();
        for (String variable : check.variables()) {
            List<String> plots = new ArrayList<>();
            if (check.replicates(variable).get(0).length > 1) {
                plots.add(quantiles(check, variable).svg());
            }
            check.rows().stream()
                    .filter(row -> row.variable().equals(variable))
                    .forEach(row -> plots.add(histogram(row).svg()));
            cards.add(Map.of("name", variable, "plots", plots));
        }
        String flagged = check.flagged().stream()
                .map(row -> "the " + row.statistic() + " of " + row.variable())
                .collect(Collectors.joining(", "));
        String page = Page.of(PredictiveReport.class, "predictive.html")
                .render(
                        check.title(),
                        Map.of("heading", check.title(), "notes", check.notes(), "flagged", flagged, "cards", cards));
        OutputFiles.replace(file, out -> out.write(page));
    }

    /** The observed quantiles inside the band that holds 90% of the simulated ones at each level. */
    private static Plot quantiles(PredictiveCheck check, String variable) {
        double[] levels =
                IntStream.range(0, LEVELS).mapToDouble(i -> (i + 0.5) / LEVELS).toArray();
        List<double[]> curves = check.replicates(variable).stream()
                .map(set -> Quantiles.of(set, levels))
                .toList();
        double[][] band = new double[2][LEVELS];
        for (int i = 0; i < LEVELS; i++) {
            int level = i;
            double[] ends = Quantiles.of(
                    curves.stream().mapToDouble(curve -> curve[level]).toArray(), 0.05, 0.95);
            band[0][i] = ends[0];
            band[1][i] = ends[1];
        }
        double[] observed = Quantiles.of(check.observed(variable), levels);
        return new Plot(
                        "Observed and simulated quantiles of " + variable,
                        new PlotAxis("share of observations below", 0, 1),
                        PlotAxis.around(variable, band[0], band[1], observed))
                .band(levels, band[0], band[1], Ink.GUIDE)
                .line(levels, observed, Ink.DATA);
    }

    private static Plot histogram(PredictiveCheck.Row row) {
        double[] simulated = row.simulated().toArray();
        String label = row.statistic() + " of " + row.variable();
        PlotAxis x = PlotAxis.around(label, Quantiles.of(simulated, 0.01, 0.99), new double[] {row.observed()});
        double width = (x.high() - x.low()) / BINS;
        double[] edges = IntStream.rangeClosed(0, BINS)
                .mapToDouble(i -> x.low() + i * width)
                .toArray();
        double[] counts = new double[BINS];
        for (double value : simulated) {
            counts[Math.max(0, Math.min(BINS - 1, (int) ((value - x.low()) / width)))]++;
        }
        double top = 1.05 * Arrays.stream(counts).max().orElseThrow();
        return new Plot("The simulated and the observed " + label, x, new PlotAxis("simulations", 0, top))
                .bars(edges, counts, Ink.GUIDE)
                .line(
                        new double[] {row.observed(), row.observed()},
                        new double[] {0, top},
                        row.isFlagged() ? Ink.ALERT : Ink.DATA);
    }
}
