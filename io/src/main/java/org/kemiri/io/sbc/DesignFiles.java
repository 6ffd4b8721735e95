package org.kemiri.io.sbc;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.internal.html.Page;
import org.kemiri.io.internal.html.Plot;
import org.kemiri.io.internal.html.Plot.Ink;
import org.kemiri.io.internal.html.PlotAxis;
import org.kemiri.sbc.study.DesignReport;
import org.kemiri.sbc.study.DesignReport.Figure;
import org.kemiri.sbc.study.DesignReport.Row;
import org.kemiri.util.internal.Decimals;

/** Writes the result of a design study as a table, and as one offline page. */
public final class DesignFiles {
    private DesignFiles() {}

    /** A row for each setting. A figure that no simulation bears on is empty. */
    public static void writeCsv(DesignReport report, Path file) {
        OutputFiles.replaceCsv(file, csv -> {
            List<String> heading = new ArrayList<>(
                    report.names().stream().map(RanksCsv::asText).toList());
            for (String figure : List.of("assurance", "width", "wrong", "exaggeration")) {
                heading.addAll(List.of(figure, figure + "_se"));
            }
            heading.addAll(List.of("simulations", "unhealthy", "failed"));
            csv.writeRecord(heading);
            for (Row row : report.rows()) {
                List<String> cells = new ArrayList<>();
                row.setting().forEach(value -> cells.add(Decimals.significant(value, 15)));
                Stream.of(row.assurance(), row.width(), row.wrong(), row.exaggeration())
                        .flatMap(figure -> Stream.of(figure.value(), figure.standardError()))
                        .forEach(value -> cells.add(value.isNaN() ? "" : Decimals.significant(value, 6)));
                Stream.of(row.simulations(), row.unhealthy(), row.failed())
                        .forEach(count -> cells.add(count.toString()));
                csv.writeRecord(cells);
            }
        });
    }

    public static void writePage(DesignReport report, Path file) {
        Map<List<Double>, List<Row>> curves = new LinkedHashMap<>();
        report.rows()
                .forEach(row -> curves.computeIfAbsent(
                                row.setting().stream().skip(1).toList(), others -> new ArrayList<>())
                        .add(row));
        List<Map<String, String>> legend = new ArrayList<>();
        List<Map<String, String>> plots = new ArrayList<>();
        List<String> names = report.names();
        if (curves.size() < report.rows().size()) {
            for (List<Double> others : curves.size() > 1 ? curves.keySet() : List.<List<Double>>of()) {
                legend.add(Map.of(
                        "ink", Ink.series(legend.size()).name().toLowerCase(Locale.ROOT),
                        "text", DesignReport.describe(names.subList(1, names.size()), others)));
            }
            var drawing = new Curves(report, List.copyOf(curves.values()));
            plots.add(drawing.of("Decisions reached", "assurance", Row::assurance, report.target()));
            plots.add(drawing.of("Width of the 95% interval", "width", Row::width, Double.NaN));
            plots.add(drawing.of("Wrong decisions", "share", Row::wrong, Double.NaN));
            plots.add(drawing.of("Exaggeration", "estimate / truth", Row::exaggeration, 1));
            plots.removeIf(Map::isEmpty);
        }
        List<List<String>> table = report.table();
        String page = Page.of(DesignFiles.class, "design.html")
                .render(
                        report.title(),
                        Map.of(
                                "title", report.title(),
                                "least",
                                        report.least().stream()
                                                .map(DesignReport.Least::sentence)
                                                .toList(),
                                "tone", report.isReliable() ? "" : "doubt",
                                "doubts", report.doubts(),
                                "notes", report.notes(),
                                "legend", legend,
                                "plots", plots,
                                "heading", table.get(0),
                                "rows",
                                        table.stream()
                                                .skip(1)
                                                .map(cells -> Map.of("cells", cells))
                                                .toList()));
        OutputFiles.replace(file, out -> out.write(page));
    }

    private record Curves(DesignReport report, List<List<Row>> curves) {
        /** Empty if the figure is known nowhere. */
        Map<String, String> of(String title, String label, Function<Row, Figure> figure, double guide) {
            double[] highs = column(report.rows(), row -> edge(figure.apply(row), 2));
            if (Arrays.stream(highs).allMatch(Double::isNaN)) return Map.of();
            PlotAxis x = PlotAxis.around(
                    report.names().get(0),
                    column(report.rows(), row -> row.setting().get(0)));
            double top = label.equals("assurance")
                    ? 1
                    : PlotAxis.around(label, highs, new double[] {0, label.equals("share") ? 0.1 : guide})
                            .high();
            Plot plot = new Plot(title, x, new PlotAxis(label, 0, top), 280, 200);
            if (!Double.isNaN(guide)) plot.rule(x.low(), guide, x.high(), guide);
            for (int i = 0; i < curves.size(); i++) {
                List<Row> rows = curves.get(i);
                double[] xs = column(rows, row -> row.setting().get(0));
                double[] ys = column(rows, row -> figure.apply(row).value());
                plot.band(
                                xs,
                                column(rows, row -> edge(figure.apply(row), -2)),
                                column(rows, row -> edge(figure.apply(row), 2)),
                                Ink.series(i))
                        .line(xs, ys, Ink.series(i))
                        .points(xs, ys, Ink.series(i));
            }
            return Map.of("title", title, "svg", plot.svg());
        }

        private static double edge(Figure figure, double errors) {
            return figure.value() + errors * figure.standardError();
        }

        private static double[] column(List<Row> rows, ToDoubleFunction<Row> value) {
            return rows.stream().mapToDouble(value).toArray();
        }
    }
}
