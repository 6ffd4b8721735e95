package org.kemiri.sbc.internal.ladder;

import static org.kemiri.util.internal.Decimals.significant;
import static org.kemiri.util.internal.Plural.count;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.Values;
import org.kemiri.sampler.Convergence;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.Interval;
import org.kemiri.sampler.Problem;
import org.kemiri.sampler.RealDraws;
import org.kemiri.sbc.FitHealth;
import org.kemiri.sbc.Ladder.Rung;
import org.kemiri.sbc.Ladder.Status;
import org.kemiri.sbc.Ladder.Step;
import org.kemiri.sbc.internal.report.Figures;
import org.kemiri.sbc.internal.report.Tally;
import org.kemiri.sbc.internal.run.BoundScenario;
import org.kemiri.sbc.internal.run.Experiment;
import org.kemiri.sbc.internal.run.LongFit;
import org.kemiri.sbc.internal.run.Purpose;
import org.kemiri.sbc.internal.run.RankedElements.Column;
import org.kemiri.sbc.internal.run.Scenario;
import org.kemiri.sbc.internal.run.Scenarios;
import org.kemiri.sbc.internal.stats.Ranks;
import org.kemiri.sbc.internal.stats.TailChances;
import org.kemiri.util.internal.Decimals;
import org.kemiri.util.internal.TextTable;

/** The recovery rung: one full fit to simulated data, with each true value set against its posterior. */
final class Recovery {
    private static final int MOST_ROWS = 12;
    private static final int PRIOR_DRAWS = 1000;

    /** The ECDFs of 1000 draws from each of two equal distributions lie closer than this 99.5% of the time. */
    private static final double SAME_DISTRIBUTION = 0.08;

    private record Row(Column column, double truth, RealDraws draws, double[] sorted, double chance) {}

    private Recovery() {}

    /** @param problems empty if the fit is healthy */
    private record Attempt(BoundScenario binding, Draws draws, String health, List<String> problems) {
        static Attempt on(Scenario scenario, Experiment experiment) {
            BoundScenario binding = experiment.bind(scenario);
            if (experiment.settings().backend != null) {
                Experiment.BackendFit fit = experiment.fitWithBackend(binding);
                boolean healthy = fit.health().status() == FitHealth.Status.HEALTHY;
                return new Attempt(
                        binding,
                        fit.draws(),
                        "drawn by the backend",
                        healthy ? List.of() : List.of("The backend's chains mix poorly."));
            }
            LongFit fit = LongFit.of(experiment.settings(), binding.target());
            int thin = fit.sampling().thin();
            String health = count(fit.fit().divergences(), "divergence")
                    + (thin > 1 ? " in a run " + thin + " times longer" : "");
            return new Attempt(
                    binding,
                    fit.fit().draws(),
                    health,
                    fit.problems().stream().map(Problem::toString).toList());
        }
    }

    /** @param prior simulations whose true values are draws from the prior, if there are any */
    static Step check(Experiment experiment, @Nullable Scenarios prior) {
        List<Scenario> scenarios = experiment.scenarios().pilots();
        Attempt attempt = Attempt.on(scenarios.get(0), experiment);
        List<String> details = new ArrayList<>();
        List<Row> rows = rows(experiment, attempt.binding, attempt.draws);
        double level = Tally.FALSE_ALARMS / Math.max(1, rows.size());
        // A heavy-tailed prior now and then makes a data set that the sampler cannot handle. Calibration says how
        // often.
        boolean unhealthy = !attempt.problems.isEmpty();
        // A near miss must recur, or this rung would double the ladder's false alarms.
        boolean nearMiss =
                !rows.isEmpty() && rows.get(0).chance < level && rows.get(0).chance > level * Tally.FALSE_ALARMS;
        if ((unhealthy || nearMiss) && scenarios.size() > 1) {
            details.add("The fit to simulation " + scenarios.get(0).number()
                    + (unhealthy
                            ? " stayed unhealthy"
                            : " narrowly missed the true " + rows.get(0).column.name())
                    + ", so this is simulation " + scenarios.get(1).number() + ".");
            attempt = Attempt.on(scenarios.get(1), experiment);
            rows = rows(experiment, attempt.binding, attempt.draws);
        }
        List<String> problems = attempt.problems;
        details.addAll(problems);

        List<String> missed = rows.stream()
                .filter(row -> !(row.chance >= level))
                .map(row -> row.column.name())
                .toList();

        double rhat = 1;
        List<List<String>> table = new ArrayList<>(List.of(List.of("", "truth", "99% interval", "R-hat", "")));
        for (Row row : rows) {
            double own = Convergence.rhat(row.draws.byChain());
            if (own > rhat) rhat = own;
            if (table.size() <= MOST_ROWS) table.add(cells(row, own, level));
        }
        details.addAll(TextTable.ofWords(table));
        if (rows.size() > MOST_ROWS)
            details.add("and " + (rows.size() - MOST_ROWS) + " more, all nearer their posterior's centre");
        List<String> unlearned = prior == null ? List.of() : unlearned(rows, prior);
        if (!unlearned.isEmpty()) {
            details.add("The posterior cannot be told from the prior, so these data say next to nothing, for "
                    + Figures.names(unlearned) + ".");
        }

        String finding = !problems.isEmpty()
                ? "the fit is unhealthy even after running longer"
                : missed.isEmpty()
                        ? "the posterior is compatible with " + count(rows.size(), "true value")
                        : "the posterior is incompatible with the true " + Figures.names(missed);
        String summary = finding + "; largest R-hat " + Decimals.fixed(rhat, 3) + (rhat <= 1.01 ? " ≤" : " >")
                + " 1.01; " + attempt.health;
        return new Step(
                Rung.RECOVERY,
                problems.isEmpty() && missed.isEmpty() ? Status.PASSED : Status.FAILED,
                summary,
                details);
    }

    /** The furthest from their posterior first. */
    private static List<Row> rows(Experiment experiment, BoundScenario binding, Draws draws) {
        double[] truths = binding.truth(0, Purpose.PROBE.rng(experiment.settings().seed, 0))
                .row();
        List<Row> rows = new ArrayList<>();
        for (Column column : experiment.columns().all()) {
            if (binding.scenario().truth().find(column.variable().name()).isEmpty()) continue;
            int offset = binding.layout()
                            .find(column.variable().name())
                            .orElseThrow()
                            .offset()
                    + column.element();
            double[] sorted = draws.column(offset).toArray();
            Arrays.sort(sorted);
            if (Ranks.tie(sorted[0], truths[offset]) && Ranks.tie(sorted[sorted.length - 1], truths[offset])) continue;
            rows.add(new Row(
                    column,
                    truths[offset],
                    draws.column(offset),
                    sorted,
                    TailChances.chanceBeyond(truths[offset], sorted)));
        }
        rows.sort(Comparator.comparingDouble(Row::chance));
        return rows;
    }

    private static List<String> cells(Row row, double rhat, double level) {
        Interval interval = row.draws.interval(0.99);
        double size = Math.max(Math.abs(interval.lower()), Math.abs(interval.upper()))
                / (interval.upper() - interval.lower());
        int digits = size > 1 ? (int) Math.min(15, 3 + Math.log10(size)) : 3;
        boolean inside = interval.lower() <= row.truth && row.truth <= interval.upper();
        return List.of(
                row.column.name(),
                significant(row.truth, digits),
                "[" + significant(interval.lower(), digits) + ", " + significant(interval.upper(), digits) + "]",
                Decimals.fixed(rhat, 3),
                inside ? "" : row.chance >= level ? "outside, as one of these may be by chance" : "incompatible");
    }

    private static List<String> unlearned(List<Row> rows, Scenarios prior) {
        List<Values> truths = new ArrayList<>();
        for (int number = 1; number <= Math.min(PRIOR_DRAWS, prior.available()); number++) {
            try {
                truths.add(prior.get(number).truth());
            } catch (KemiriException mishap) {
                // The generator's rung has reported it.
            }
        }
        List<String> names = new ArrayList<>();
        for (Row row : rows) {
            Layout.Entry variable = row.column.variable();
            if (variable.role() != Layout.Role.PARAMETER) continue;
            double[] draws = truths.stream()
                    .flatMap(truth -> truth.find(variable.name()).stream())
                    .filter(value -> value.length() == variable.length())
                    .mapToDouble(value -> value.get(row.column.element()))
                    .toArray();
            if (Math.min(row.sorted.length, draws.length) < 2) continue;
            if (TailChances.distance(row.sorted, draws) < SAME_DISTRIBUTION) names.add(row.column.name());
        }
        return names;
    }
}
