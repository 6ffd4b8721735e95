package org.kemiri.io.draws;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.internal.html.Page;
import org.kemiri.io.results.ResultFolder;
import org.kemiri.sampler.ChainHealth;
import org.kemiri.sampler.Problem;
import org.kemiri.sampler.Statistic;
import org.kemiri.sampler.Summary;
import org.kemiri.sampler.internal.diagnose.SplitChains;
import org.kemiri.util.internal.Decimals;
import org.kemiri.util.internal.ElementNames;

/** A fit as one offline page: problems, estimates, densities, traces, rank plots and pairs. */
public final class FitReport {
    public static final String FILE_NAME = "report.html";

    private static final String TITLE = "Fit of ";
    private static final int MAX_ROWS = 200;
    private static final int MAX_PLOTTED = 24;
    private static final int MAX_PAIRED = 5;

    private final SavedFit fit;
    private final Summary summary;
    private final Set<String> troubled = new LinkedHashSet<>();

    private FitReport(SavedFit fit, Summary summary) {
        this.fit = fit;
        this.summary = summary;
        summary.problems().forEach(problem -> troubled.addAll(problem.quantities()));
    }

    /** @param summary that of {@code fit} */
    public static void write(SavedFit fit, Summary summary, Path file) {
        String page = new FitReport(fit, summary).render();
        OutputFiles.replace(file, out -> out.write(page));
    }

    /** @throws org.kemiri.KemiriException if a report on the draws of {@code model} would replace some other page */
    public static void requireRoom(ResultFolder folder, String model) {
        folder.requireReplaceable(FILE_NAME, file -> Page.hasTitle(file, TITLE + model));
    }

    /** Deletes the report in {@code folder} if it is of {@code model}, so that it cannot pass for that of newer draws. */
    static void deleteIn(Path folder, String model) throws IOException {
        Path file = folder.resolve(FILE_NAME);
        if (Page.hasTitle(file, TITLE + model)) {
            Files.delete(file);
        }
    }

    private String render() {
        List<Summary.Row> ranked = byInterest();
        Set<Summary.Row> listed = Set.copyOf(ranked.subList(0, Math.min(MAX_ROWS, ranked.size())));
        Map<String, Object> page = new HashMap<>();
        page.put("model", fit.model());
        page.put("tone", !summary.isReliable() ? "bad" : summary.problems().isEmpty() ? "good" : "doubt");
        page.put("reliable", summary.isReliable());
        page.put("chains", summary.chains());
        page.put("approximation", summary.approximation().map(String::valueOf).orElse(""));
        page.put("isApproximate", summary.approximation().isPresent());
        page.put("measures", summary.measures());
        page.put("draws", summary.drawsPerChain());
        page.put("problems", summary.problems().stream().map(FitReport::problem).toList());
        page.put(
                "health",
                IntStream.range(0, summary.health().size())
                        .mapToObj(this::health)
                        .toList());
        page.put("hasHealth", !summary.health().isEmpty());
        page.put(
                "rows",
                summary.rows().stream().filter(listed::contains).map(this::row).toList());
        page.put("unlisted", ranked.size() > MAX_ROWS ? Integer.toString(ranked.size() - MAX_ROWS) : "");
        addPlots(
                ranked.stream()
                        .filter(row -> row.undefined().isEmpty())
                        .limit(MAX_PLOTTED)
                        .toList(),
                page);
        return Page.of(FitReport.class, "report.html").render(TITLE + fit.model(), page);
    }

    /** Quantities in trouble, then parameters before the rest, taking an element of each variable in turn. */
    private List<Summary.Row> byInterest() {
        Map<String, Integer> seen = new HashMap<>();
        Map<String, Integer> turn = new HashMap<>();
        for (Summary.Row row : summary.rows()) {
            turn.put(row.name(), seen.merge(ElementNames.variable(row.name()), 1, Integer::sum));
        }
        List<String> worst = troubled.stream().limit(MAX_PLOTTED / 2).toList();
        return summary.rows().stream()
                .sorted(Comparator.<Summary.Row>comparingInt(
                                row -> worst.contains(row.name()) ? worst.indexOf(row.name()) : worst.size())
                        .thenComparingInt(row -> turn.getOrDefault(row.name(), 0) * (row.parameter() ? 1 : 4)))
                .toList();
    }

    private void addPlots(List<Summary.Row> rows, Map<String, Object> page) {
        List<String> names =
                new ArrayList<>(rows.stream().map(Summary.Row::name).toList());
        boolean flagged = fit.has(Statistic.DIVERGENT.column());
        if (flagged) {
            names.add(Statistic.DIVERGENT.column());
        }
        List<double[]> draws = fit.columns(names);
        double[] flags = flagged ? draws.get(rows.size()) : new double[0];
        DrawPlots plots = new DrawPlots(
                summary.chains(),
                summary.drawsPerChain(),
                IntStream.range(0, flags.length)
                        .filter(draw -> flags[draw] != 0)
                        .toArray());
        List<Map<String, Object>> cards = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            Map<String, Object> card = new HashMap<>(row(rows.get(i)));
            String name = names.get(i);
            card.put(
                    "plots",
                    List.of(
                            plots.density(name, draws.get(i)),
                            plots.trace(name, draws.get(i)),
                            plots.ranks(name, draws.get(i))));
            cards.add(card);
        }
        int[] paired = IntStream.range(0, rows.size())
                .filter(i -> !names.get(i).endsWith("__"))
                .limit(MAX_PAIRED)
                .toArray();
        List<String> pairs = new ArrayList<>();
        for (int x = 0; x < paired.length; x++) {
            for (int y = x + 1; y < paired.length; y++) {
                pairs.add(plots.pair(
                        List.of(names.get(paired[x]), names.get(paired[y])),
                        draws.get(paired[x]),
                        draws.get(paired[y])));
            }
        }
        page.put("cards", cards);
        page.put("pairs", pairs);
        page.put("hasPairs", !pairs.isEmpty());
    }

    private static Map<String, Object> problem(Problem problem) {
        return Map.of(
                "tone",
                problem.serious() ? "bad" : "doubt",
                "description",
                problem.description(),
                "advice",
                problem.advice());
    }

    private Map<String, Object> health(int chain) {
        ChainHealth health = summary.health().get(chain);
        return Map.of(
                "chain", chain + 1,
                "colour", List.of("data", "second", "third", "fourth").get(chain % 4),
                "cells", List.of(health.divergences(), health.saturations(), number(health.eBfmi(), 2)));
    }

    private Map<String, Object> row(Summary.Row row) {
        List<String> estimates = DoubleStream.of(row.mean(), row.sd(), row.q5(), row.median(), row.q95())
                .mapToObj(value -> number(value, 4))
                .toList();
        return Map.of(
                "name", row.name(),
                "tone", troubled.contains(row.name()) ? "bad" : "",
                "estimates", estimates,
                "mcse", number(row.mcseMean(), 2),
                "bulk", number(Math.rint(row.essBulk()), 10),
                "tail", number(Math.rint(row.essTail()), 10),
                "rhat", !Double.isNaN(row.rhat()) ? SplitChains.formatRhat(row.rhat()) : number(row.rhat(), 1));
    }

    private static String number(double value, int digits) {
        return Double.isNaN(value) ? "\u2013" : Decimals.significant(value, digits);
    }
}
