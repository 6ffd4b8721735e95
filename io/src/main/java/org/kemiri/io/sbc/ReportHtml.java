package org.kemiri.io.sbc;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.internal.command.AuditHtml;
import org.kemiri.io.internal.html.Page;
import org.kemiri.sbc.FitCounts;
import org.kemiri.sbc.QuantityReport;
import org.kemiri.sbc.ReportWriter;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Verdict;
import org.kemiri.sbc.internal.report.Findings;
import org.kemiri.sbc.internal.report.TextReport;
import org.kemiri.sbc.internal.stats.BayesFactor;

/** {@code report.html}: one offline page, with the verdict first, a row for every quantity and plots of the worst. */
public final class ReportHtml implements ReportWriter {
    static final String FILE = "report.html";

    private static final int MOST_PLOTTED = 20;

    /** For {@link java.util.ServiceLoader}, through which failed assertions find it. */
    public ReportHtml() {}

    @Override
    public Path write(SbcReport report, Path folder) {
        return write(report, "", folder);
    }

    /** @param preface goes before the findings, unless it is empty */
    static Path write(SbcReport report, String preface, Path folder) {
        String page = render(report, preface);
        OutputFiles.replace(folder.resolve(FILE), out -> out.write(page));
        return folder.resolve(FILE);
    }

    /** Whether the file is a page on something else, such as a fit. */
    static boolean isOtherPage(Path file) {
        return Page.title(file)
                .filter(title ->
                        Stream.of(Verdict.values()).noneMatch(verdict -> title.contains(" is " + verdict.label())))
                .isPresent();
    }

    private static String render(SbcReport report, String preface) {
        RankPlots plots = new RankPlots(report);
        List<Map<String, Object>> rows = new ArrayList<>();
        for (QuantityReport quantity : report.quantities()) {
            List<String> cells = TextReport.row(quantity);
            rows.add(Map.of(
                    "number", rows.size() + 1,
                    "name", quantity.name(),
                    "cells", cells.subList(1, cells.size()),
                    "tone", quantity.flagged() ? "bad" : "",
                    "shape", quantity.shape().label(),
                    "meaning", quantity.shape().meaning(),
                    "plots", rows.size() < MOST_PLOTTED ? plots.of(quantity) : List.of()));
        }
        int plotted = Math.min(MOST_PLOTTED, rows.size());
        String title = Findings.title(report);
        Map<String, Object> values = new HashMap<>();
        values.put("title", title);
        values.put("extent", Findings.extent(report));
        values.put(
                "tone",
                switch (report.verdict()) {
                    case CALIBRATED -> "good";
                    case MISCALIBRATED -> "bad";
                    case UNRELIABLE -> "doubt";
                });
        values.put(
                "findings",
                Stream.concat(preface.lines(), report.findings().stream().map(ReportHtml::withoutExcerpt))
                        .toList());
        values.put("audit", report.info().audit().map(AuditHtml::section).orElse(""));
        values.put("header", TextReport.HEADER);
        values.put("worst", rows.subList(0, plotted));
        values.put("rest", rows.subList(plotted, rows.size()));
        values.put("restCount", rows.size() == plotted ? "" : Integer.toString(rows.size() - plotted));
        values.put("overview", rows.size() == plotted ? List.of() : plots.overview());
        values.put("notes", report.info().notes());
        values.put("alternative", BayesFactor.ALTERNATIVE);
        values.put("facts", facts(report));
        return Page.of(ReportHtml.class, FILE).render(title, values);
    }

    /** The page shows the whole source, and its font would shift the carets. */
    private static String withoutExcerpt(String finding) {
        return finding.replaceAll("\n +\\d* \\| .*", "");
    }

    private static List<Map<String, Object>> facts(SbcReport report) {
        FitCounts fits = report.fits();
        List<Map<String, Object>> facts = new ArrayList<>(List.of(
                fact("healthy fits", fits.healthy()),
                fact("fits that diverged often", fits.divergent()),
                fact("fits that mixed poorly", fits.poorlyMixed()),
                fact("fits that missed a mode", fits.missedMode()),
                fact("fits that failed", fits.failed()),
                fact("fits with any divergence", fits.withDivergences()),
                fact("gradients", fits.gradients())));
        report.info().settings().forEach((name, value) -> facts.add(fact(name, value)));
        report.info().hashes().forEach((name, hash) -> facts.add(fact("hash of the " + name, hash)));
        return facts;
    }

    private static Map<String, Object> fact(String name, Object value) {
        return Map.of("name", name, "value", value);
    }
}
