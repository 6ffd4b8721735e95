package org.kemiri.io.sbc;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.internal.html.Page;
import org.kemiri.io.internal.html.Plot;
import org.kemiri.io.internal.html.Plot.Ink;
import org.kemiri.io.internal.html.PlotAxis;
import org.kemiri.sbc.study.SensitivityReport;
import org.kemiri.sbc.study.SensitivityReport.Finding;
import org.kemiri.sbc.study.SensitivityReport.Prior;
import org.kemiri.sbc.study.SensitivityReport.Scaled;
import org.kemiri.util.internal.Decimals;

/** Writes the result of a sensitivity study as a table, and as one offline page. */
public final class SensitivityFiles {
    private static final String STRENGTH = "doublings of the prior's strength";

    private SensitivityFiles() {}

    /** A row for each prior, each power that was tried, and each quantity. */
    public static void writeCsv(SensitivityReport report, Path file) {
        OutputFiles.replaceCsv(file, csv -> {
            csv.writeRecord("line", "prior", "finding", "power", "refit", "probability", "quantity", "mean", "sd");
            for (Prior prior : report.priors()) {
                for (Scaled point : prior.curve()) {
                    for (int i = 0; i < report.quantities().size(); i++) {
                        csv.writeRecord(
                                Integer.toString(prior.line()),
                                RanksCsv.asText(prior.text()),
                                prior.finding().label(),
                                number(point.power()),
                                point.isRefit() ? "1" : "0",
                                number(point.support()),
                                RanksCsv.asText(report.quantities().get(i)),
                                number(point.means().get(i)),
                                number(point.sds().get(i)));
                    }
                }
            }
        });
    }

    private static String number(double value) {
        return Double.isNaN(value) ? "" : Decimals.significant(value, 8);
    }

    public static void writePage(SensitivityReport report, Path file) {
        List<List<String>> table = report.table();
        List<Map<String, ?>> priors = new ArrayList<>();
        for (Prior prior : report.priors()) {
            List<String> plots = new ArrayList<>(List.of(quantity(report, prior).svg()));
            report.decision()
                    .ifPresent(decision -> plots.add(support(prior, decision.toString(), decision.probability())
                            .svg()));
            priors.add(Map.of(
                    "where", prior.where(),
                    "text", prior.text(),
                    "finding", prior.finding().label(),
                    "tone", tone(prior.finding()),
                    "remarks",
                            prior.remarks().stream()
                                    .map(remark -> Character.toUpperCase(remark.charAt(0)) + remark.substring(1))
                                    .toList(),
                    "cells", table.get(priors.size() + 1),
                    "plots", plots));
        }
        String tone =
                report.priors().isEmpty() ? "" : tone(report.priors().get(0).finding());
        String page = Page.of(SensitivityFiles.class, "sensitivity.html")
                .render(
                        "The priors of " + report.model(),
                        Map.of(
                                "title", report.headline(),
                                "verdictTone", !tone.isEmpty() ? tone : report.isReliable() ? "good" : "doubt",
                                "verdict", report.verdict().orElse(""),
                                "doubts", report.doubts(),
                                "notes", report.notes(),
                                "heading", table.get(0),
                                "hasRefits", report.showsRefits(),
                                "priors", priors));
        OutputFiles.replace(file, out -> out.write(page));
    }

    private static String tone(Finding finding) {
        return finding == Finding.CONFLICT ? "bad" : finding == Finding.DECIDES ? "doubt" : "";
    }

    private static Plot quantity(SensitivityReport report, Prior prior) {
        int moved = prior.mostMoved();
        String name = report.quantities().get(moved);
        double[] lows =
                column(prior, point -> point.means().get(moved) - point.sds().get(moved));
        double[] highs =
                column(prior, point -> point.means().get(moved) + point.sds().get(moved));
        Plot plot = new Plot(
                "The mean and sd of " + name + " by the prior's strength",
                axis(prior),
                PlotAxis.around(name, lows, highs));
        return curve(
                plot.band(doublings(prior), lows, highs, ink(prior)),
                prior,
                point -> point.means().get(moved));
    }

    private static Plot support(Prior prior, String claim, double needed) {
        PlotAxis x = axis(prior);
        Plot plot = new Plot(
                "The probability of " + claim + " by the prior's strength", x, new PlotAxis("P(" + claim + ")", 0, 1));
        return curve(plot.rule(x.low(), needed, x.high(), needed), prior, Scaled::support);
    }

    private static Plot curve(Plot plot, Prior prior, ToDoubleFunction<Scaled> value) {
        double[] refitted = column(prior, point -> point.isRefit() ? value.applyAsDouble(point) : Double.NaN);
        return plot.line(doublings(prior), column(prior, value), ink(prior))
                .points(doublings(prior), refitted, ink(prior));
    }

    private static Ink ink(Prior prior) {
        return prior.finding() == Finding.CONFLICT ? Ink.ALERT : Ink.DATA;
    }

    private static PlotAxis axis(Prior prior) {
        return PlotAxis.around(STRENGTH, doublings(prior), new double[] {-1, 1});
    }

    private static double[] doublings(Prior prior) {
        return column(prior, point -> Math.log(point.power()) / Math.log(2));
    }

    private static double[] column(Prior prior, ToDoubleFunction<Scaled> value) {
        return prior.curve().stream().mapToDouble(value).toArray();
    }
}
