package org.kemiri.sbc.internal.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.kemiri.Layout;
import org.kemiri.Values;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.internal.run.BoundScenario.Point;
import org.kemiri.sbc.internal.run.RankedElements.Column;
import org.kemiri.util.internal.Quantiles;

/**
 * How far a parameter lies from the middle of the generator's prior. Under a flat prior, a location's own ranks are
 * exactly uniform, but its draws lie further out than its true value. This stands in for the generator's log prior, which
 * most generators cannot give: it is that of independent Laplace laws, fitted to true values. Each variable has its own,
 * so that the noise of the others does not drown it.
 *
 * <p>A simulation is measured by earlier ones alone, which keeps a right model's ranks uniform and independent.
 */
final class PriorDistance {
    /** A median of this many is off by 0.2 sd, which costs 2% of the signal. */
    private static final int MOST_EARLIER = 32;

    /** With fewer there is no scale, and all distances tie at zero. */
    private static final int LEAST_EARLIER = 4;

    /** The median of one element's prior, and one over its interquartile range. */
    private record Ruler(int element, double middle, double weight) {}

    private final Scenarios scenarios;
    private final Map<String, List<Column>> variables = new LinkedHashMap<>();

    // Guarded by this.
    private final List<Optional<Values>> truths = new ArrayList<>();
    private @Nullable List<Ruler[]> settled;

    PriorDistance(Settings settings, Scenarios scenarios, RankedElements columns) {
        this.scenarios = scenarios;
        // A model that simulates and fits itself has one prior on both sides.
        boolean mayDiffer = scenarios.origin().isIndependent() || settings.backend != null;
        if (!mayDiffer || settings.excluded.contains(RunInfo.PRIOR_DISTANCE)) return;
        for (Column column : columns.all()) {
            String variable = column.variable().name();
            if (column.variable().role() == Layout.Role.PARAMETER && !settings.excluded.contains(name(variable))) {
                variables.computeIfAbsent(variable, unused -> new ArrayList<>()).add(column);
            }
        }
    }

    static String name(String variable) {
        return RunInfo.PRIOR_DISTANCE + "(" + variable + ")";
    }

    List<String> names() {
        return variables.keySet().stream().map(PriorDistance::name).toList();
    }

    /** In the order of {@link #names}. */
    List<ToDoubleFunction<Point>> functions(BoundScenario binding) {
        if (variables.isEmpty()) return List.of();
        List<Ruler[]> rulers = rulers(Math.min(binding.scenario().number() - 1, MOST_EARLIER));
        List<ToDoubleFunction<Point>> functions = new ArrayList<>();
        for (String variable : variables.keySet()) {
            Ruler[] own = rulers.get(functions.size());
            int offset = binding.layout().find(variable).orElseThrow().offset();
            functions.add(point -> {
                double distance = 0;
                for (Ruler ruler : own) {
                    distance += ruler.weight * Math.abs(point.row()[offset + ruler.element] - ruler.middle);
                }
                return distance;
            });
        }
        return functions;
    }

    private synchronized List<Ruler[]> rulers(int earlier) {
        if (earlier == MOST_EARLIER && settled != null) return settled;
        while (truths.size() < earlier)
            truths.add(scenarios.find(truths.size() + 1).map(Scenario::truth));
        List<Values> known =
                truths.stream().limit(earlier).flatMap(Optional::stream).toList();
        List<Ruler[]> rulers = variables.values().stream()
                .map(columns ->
                        columns.stream().map(column -> fit(column, known)).toArray(Ruler[]::new))
                .toList();
        if (earlier == MOST_EARLIER) settled = rulers;
        return rulers;
    }

    private static Ruler fit(Column column, List<Values> truths) {
        double[] sorted = truths.stream()
                .map(truth -> truth.get(column.variable().name()))
                .filter(value -> value.length() == column.variable().length())
                .mapToDouble(value -> value.get(column.element()))
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        double range =
                sorted.length < LEAST_EARLIER ? 0 : Quantiles.ofSorted(sorted, 0.75) - Quantiles.ofSorted(sorted, 0.25);
        if (!Double.isFinite(1 / range)) return new Ruler(column.element(), 0, 0);
        return new Ruler(column.element(), Quantiles.ofSorted(sorted, 0.5), 1 / range);
    }
}
