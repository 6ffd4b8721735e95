package org.kemiri.io.internal.command;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.internal.html.Page;
import org.kemiri.io.internal.html.Plot;
import org.kemiri.io.internal.html.PlotAxis;
import org.kemiri.sbc.AuditReport;
import org.kemiri.sbc.AuditReport.Outcome;
import org.kemiri.sbc.AuditReport.Statement;
import org.kemiri.sbc.internal.stats.Normal;

/** A model's source with each statement marked by its audit, and plots of the draws against the statements. */
public final class AuditHtml {
    private static final int MOST_PLOTTED = 24;

    /** The width of a bin of normal scores. */
    private static final double STEP = 0.5;

    private record Mark(Outcome outcome, String note) {
        /** On a line with several, a finding hides the rest, and a doubt hides an agreement. */
        Mark worse(Mark other) {
            return outcome == Outcome.DIFFERS || other.outcome == Outcome.AGREES ? this : other;
        }
    }

    private AuditHtml() {}

    public static void write(AuditReport report, Path file) {
        String page = template().render(report.headline(), values(report, report.headline()));
        OutputFiles.replace(file, out -> out.write(page));
    }

    /** HTML for another page. */
    public static String section(AuditReport report) {
        return report.draws() == 0 ? "" : template().body(values(report, ""));
    }

    private static Page template() {
        return Page.of(AuditHtml.class, "audit.html");
    }

    private static Map<String, Object> values(AuditReport report, String title) {
        List<Map<String, Object>> plots = report.statements().stream()
                .filter(statement -> statement.scores().stream().anyMatch(count -> count > 0))
                .sorted(Comparator.comparing(statement -> statement.outcome() != Outcome.DIFFERS))
                .limit(MOST_PLOTTED)
                .map(AuditHtml::plot)
                .toList();
        return Map.of(
                "title",
                title,
                "tone",
                tone(report.outcome()),
                "doubts",
                report.doubts(),
                "files",
                files(report),
                "hasPlots",
                !plots.isEmpty(),
                "plots",
                plots);
    }

    /** A Java model's text is not at hand, so it shows only the numbers of its marked lines. */
    private static List<Map<String, Object>> files(AuditReport report) {
        Map<String, Map<Integer, Mark>> marks = new LinkedHashMap<>();
        report.findings()
                .forEach(each -> mark(
                        each.where(),
                        each.line(),
                        new Mark(Outcome.DIFFERS, each.message().replaceAll("\\.?\n", ". ")),
                        marks));
        for (Statement each : report.statements()) {
            String kind = each.outcome() == Outcome.AGREES
                    ? "agrees, which excludes "
                    : each.outcome() == Outcome.DIFFERS ? "" : "not judged: ";
            mark(each.where(), each.line(), new Mark(each.outcome(), kind + each.note()), marks);
        }
        List<Map<String, Object>> files = new ArrayList<>();
        marks.forEach((name, byLine) -> {
            List<String> text = report.sources().getOrDefault(name, "").lines().toList();
            Set<Integer> numbers = new TreeSet<>(byLine.keySet());
            IntStream.rangeClosed(1, text.size()).forEach(numbers::add);
            List<Map<String, Object>> lines = new ArrayList<>();
            for (int number : numbers) {
                Mark mark = byLine.get(number);
                lines.add(Map.of(
                        "number", number,
                        "text", number >= 1 && number <= text.size() ? text.get(number - 1) : "",
                        "tone", mark == null ? "" : tone(mark.outcome),
                        "note", mark == null ? "" : mark.note));
            }
            files.add(Map.of("name", name, "lines", lines));
        });
        return files;
    }

    private static void mark(String where, int line, Mark mark, Map<String, Map<Integer, Mark>> marks) {
        marks.computeIfAbsent(where.replaceFirst(":\\d+$", ""), name -> new HashMap<>())
                .merge(line, mark, Mark::worse);
    }

    private static Map<String, Object> plot(Statement statement) {
        List<Long> counts = statement.scores();
        double total = counts.stream().mapToDouble(Long::doubleValue).sum();
        double end = STEP * counts.size() / 2;
        double[] edges = IntStream.rangeClosed(0, counts.size())
                .mapToDouble(i -> STEP * i - end)
                .toArray();
        double[] heights =
                counts.stream().mapToDouble(count -> count / total / STEP).toArray();
        double[] grid =
                IntStream.rangeClosed(-60, 60).mapToDouble(i -> i * end / 60).toArray();
        double top =
                1.05 * Math.max(Normal.density(0), Arrays.stream(heights).max().orElse(0));
        String svg = new Plot(
                        "The draws against " + statement.where(),
                        new PlotAxis("normal score", -end, end),
                        new PlotAxis("density", 0, top))
                .bars(edges, heights, statement.outcome() == Outcome.DIFFERS ? Plot.Ink.ALERT : Plot.Ink.DATA)
                .line(grid, Arrays.stream(grid).map(Normal::density).toArray(), Plot.Ink.GUIDE)
                .svg();
        return Map.of(
                "line",
                "line " + statement.line(),
                "text",
                statement.text(),
                "tone",
                tone(statement.outcome()),
                "svg",
                svg);
    }

    private static String tone(Outcome outcome) {
        return switch (outcome) {
            case AGREES -> "good";
            case DIFFERS -> "bad";
            case CANNOT_TELL -> "doubt";
        };
    }
}
