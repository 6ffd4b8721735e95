package org.kemiri.sampler;

import static org.kemiri.util.internal.Decimals.estimate;
import static org.kemiri.util.internal.Decimals.fixed;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import org.kemiri.sampler.internal.diagnose.SplitChains;
import org.kemiri.util.internal.TextTable;

/** A summary as text. */
final class SummaryTable {
    private static final List<String> HEADINGS =
            List.of("", "mean", "mcse", "sd", "5%", "50%", "95%", "ess_bulk", "ess_tail", "r_hat");

    private SummaryTable() {}

    static String format(Summary summary, int elements) {
        Set<String> inTrouble = new HashSet<>();
        summary.problems().forEach(problem -> inTrouble.addAll(problem.quantities()));
        Map<String, Integer> seen = new HashMap<>();
        List<List<String>> lines = new ArrayList<>(List.of(HEADINGS));
        for (Summary.Row row : summary.rows()) {
            int bracket = row.name().indexOf('[');
            String variable = bracket < 0 ? row.name() : row.name().substring(0, bracket);
            if (seen.merge(variable, 1, Integer::sum) <= elements || inTrouble.contains(row.name())) {
                lines.add(cells(row));
            }
        }
        if (summary.approximation().isPresent()) {
            lines.replaceAll(line -> line.subList(0, HEADINGS.indexOf("ess_bulk")));
        }
        int hidden = summary.rows().size() - (lines.size() - 1);
        String verdict = !summary.isReliable()
                ? "This fit should not be trusted.\n"
                : summary.problems().isEmpty() ? "No problems detected.\n" : "No serious problems detected.\n";
        return verdict + problems(summary.problems()) + "\n" + String.join("\n", TextTable.ofNumbers(lines)) + "\n"
                + (hidden == 0 ? "" : "(" + hidden + " more elements were checked, and are not shown)\n")
                + "\n"
                + summary.approximation().map(ApproximationReport::toString).orElseGet(() -> footer(summary))
                + summary.measures().stream().map(measure -> "\n" + measure).collect(Collectors.joining());
    }

    /** Each estimate beside its Monte Carlo error. */
    static String errors(Summary summary) {
        List<List<String>> lines = new ArrayList<>();
        lines.add(List.of("", "mean", "mcse", "sd", "mcse", "5%", "mcse", "50%", "mcse", "95%", "mcse"));
        for (Summary.Row row : summary.rows()) {
            List<String> cells = cells(row);
            lines.add(List.of(
                    row.name(),
                    cells.get(1),
                    error(row.mcseMean()),
                    cells.get(3),
                    error(row.mcseSd()),
                    cells.get(4),
                    error(row.mcseQ5()),
                    cells.get(5),
                    error(row.mcseMedian()),
                    cells.get(6),
                    error(row.mcseQ95())));
        }
        return String.join("\n", TextTable.ofNumbers(lines));
    }

    private static String error(double mcse) {
        return Double.isNaN(mcse) ? "-" : estimate(mcse, 2);
    }

    static String problems(List<Problem> problems) {
        StringBuilder text = new StringBuilder();
        for (Problem problem : problems) {
            text.append(problem.serious() ? "  ! " : "  - ").append(problem.description());
            text.append("\n    ").append(problem.advice()).append('\n');
        }
        return text.toString();
    }

    private static List<String> cells(Summary.Row row) {
        // A location needs enough digits to show its spread: 1000.02 with an sd of 0.01 is not 1000.
        double ratio = Math.abs(row.median()) / row.sd();
        int digits = ratio > 10 && ratio < 1e13 ? 3 + (int) Math.log10(ratio) : 3;
        String reason = row.undefined()
                .map(why -> why.name().toLowerCase(Locale.ROOT).replace('_', ' '))
                .orElse("-");
        return List.of(
                row.name(),
                estimate(row.mean(), digits),
                error(row.mcseMean()),
                estimate(row.sd(), 3),
                estimate(row.q5(), digits),
                estimate(row.median(), digits),
                estimate(row.q95(), digits),
                Double.isNaN(row.essBulk()) ? "-" : Long.toString(Math.round(row.essBulk())),
                Double.isNaN(row.essTail()) ? "-" : Long.toString(Math.round(row.essTail())),
                Double.isNaN(row.rhat()) ? reason : SplitChains.formatRhat(row.rhat()));
    }

    private static String footer(Summary summary) {
        String shape = summary.chains() + (summary.chains() == 1 ? " chain of " : " chains of ")
                + summary.drawsPerChain() + " draws";
        OptionalDouble eBfmi = summary.health().stream()
                .mapToDouble(ChainHealth::eBfmi)
                .filter(Double::isFinite)
                .min();
        if (eBfmi.isEmpty()) {
            return shape + ".";
        }
        long divergent = 0;
        long deepest = 0;
        for (ChainHealth chain : summary.health()) {
            divergent += chain.divergences();
            deepest += chain.saturations();
        }
        return shape + "; " + divergent + " divergent, " + deepest + " at the maximum tree depth; least E-BFMI "
                + fixed(eBfmi.getAsDouble(), 2) + ".";
    }
}
