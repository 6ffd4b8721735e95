package org.kemiri.sbc.study;

import static org.kemiri.sbc.study.DesignFits.MEAN;
import static org.kemiri.sbc.study.DesignFits.SUPPORT;
import static org.kemiri.sbc.study.DesignFits.TRUTH;
import static org.kemiri.sbc.study.DesignFits.WIDTH;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.kemiri.sbc.FitHealth.Status;
import org.kemiri.sbc.study.DesignReport.Figure;
import org.kemiri.sbc.study.DesignReport.Least;
import org.kemiri.sbc.study.DesignReport.Row;
import org.kemiri.sbc.study.Fits.Result;
import org.kemiri.util.internal.Decimals;

/** Sums up the simulations of each setting, and adds the settings that locate the target. */
final class DesignCurve {
    /** A search goes up to this many times the largest value asked for, and down to that fraction of the least. */
    private static final double REACH = 16;

    /** The search ends when the two values around the target are this close, or their assurances within two errors. */
    private static final double CLOSE = 1.05;

    private static final int MOST_ROUNDS = 16;
    private static final double MOST_FAILED = 0.01;
    private static final double MOST_UNHEALTHY = 0.1;

    private final Design design;
    private final DesignFits fits;
    private final FitRun run;
    private final List<String> names;

    /** By the values of the other names, and then by that of the first. */
    private final Map<List<Double>, NavigableMap<Double, Row>> curves = new LinkedHashMap<>();

    /** By the values of the other names: the share of true values that meet the claim, where the truths are known. */
    private final Map<List<Double>, Double> ceilings = new LinkedHashMap<>();

    private String firstFailure = "";

    DesignCurve(Design design, DesignFits fits, FitRun run) {
        this.design = design;
        this.fits = fits;
        this.run = run;
        names = List.copyOf(design.varied.keySet());
    }

    DesignReport report() {
        simulate(design.grid());
        List<Least> least = new ArrayList<>();
        if (!Double.isNaN(design.target)) {
            for (int round = 0; round < MOST_ROUNDS; round++) {
                List<List<Double>> more = new ArrayList<>();
                curves.forEach(
                        (others, curve) -> next(others, curve).ifPresent(value -> more.add(setting(value, others))));
                simulate(more);
            }
            curves.forEach((others, curve) -> least.add(least(others, curve)));
        }
        List<Row> rows = curves.values().stream()
                .flatMap(curve -> curve.values().stream())
                .toList();
        List<String> notes = new ArrayList<>(List.of(
                "The decision needs a posterior probability of " + design.decision.probability() + ". True values: "
                        + fits.origin() + ".",
                "Each row has " + design.simulations + " simulations; Monte Carlo standard errors are in brackets."));
        List<String> doubts = new ArrayList<>();
        complain(
                rows,
                Row::failed,
                MOST_FAILED,
                "failed, and count as undecided. The first: " + firstFailure,
                notes,
                doubts);
        complain(rows, Row::unhealthy, MOST_UNHEALTHY, "diverged or mixed poorly.", notes, doubts);
        return new DesignReport(
                design.program.name(), design.decision, names, rows, design.target, least, notes, doubts);
    }

    private void complain(
            List<Row> rows,
            ToDoubleFunction<Row> count,
            double most,
            String what,
            List<String> notes,
            List<String> doubts) {
        long total = (long) rows.stream().mapToDouble(count).sum();
        boolean serious = rows.stream().anyMatch(row -> count.applyAsDouble(row) > most * row.simulations());
        if (total > 0) (serious ? doubts : notes).add(total + " of " + run.count() + " fits " + what);
    }

    private static List<Double> setting(double first, List<Double> others) {
        List<Double> setting = new ArrayList<>(others);
        setting.add(0, first);
        return setting;
    }

    private void simulate(List<List<Double>> settings) {
        List<List<Double>> tasks = new ArrayList<>();
        for (List<Double> setting : settings) {
            for (int number = 1; number <= design.simulations; number++) tasks.add(Design.append(setting, number));
        }
        List<Result> results = run.get(tasks);
        for (int i = 0; i < settings.size(); i++) {
            List<Double> setting = settings.get(i);
            List<Result> own = results.subList(i * design.simulations, (i + 1) * design.simulations);
            List<Double> others = setting.stream().skip(1).toList();
            curves.computeIfAbsent(others, unused -> new TreeMap<>())
                    .put(setting.isEmpty() ? 0 : setting.get(0), summarise(setting, own));
            double met = ratio(
                            withTruths(fitted(own)),
                            values -> design.decision.holds(values[TRUTH]) ? 1 : 0,
                            values -> 1)
                    .value();
            ceilings.merge(others, met, Math::max);
        }
    }

    private static List<double[]> fitted(List<Result> results) {
        return results.stream()
                .map(Result::values)
                .filter(values -> values.length > 0)
                .toList();
    }

    private static List<double[]> withTruths(List<double[]> results) {
        return results.stream().filter(values -> !Double.isNaN(values[TRUTH])).toList();
    }

    private Row summarise(List<Double> setting, List<Result> results) {
        List<double[]> fitted = fitted(results);
        List<double[]> reached = fitted.stream()
                .filter(values -> design.decision.isReached(values[SUPPORT]))
                .toList();
        List<double[]> judged = withTruths(reached);
        double limit = design.decision.reference();
        int wrong = (int) judged.stream()
                .filter(values -> design.decision.isWrong(values[TRUTH], values[MEAN]))
                .count();
        int unhealthy = 0;
        for (Result result : results) {
            Status status = result.health().status();
            if (status == Status.FAILED && firstFailure.isEmpty())
                firstFailure = result.health().failure();
            if (status != Status.FAILED && status != Status.HEALTHY) unhealthy++;
        }
        return new Row(
                setting,
                results.size(),
                share(reached.size(), results.size()),
                ratio(fitted, values -> values[WIDTH], values -> 1),
                share(wrong, judged.size()),
                ratio(judged, values -> Math.abs(values[MEAN] - limit), values -> Math.abs(values[TRUTH] - limit)),
                unhealthy,
                results.size() - fitted.size());
    }

    /** The error comes from a share that is kept off 0 and 1, where the usual one would vanish. */
    private static Figure share(int count, int of) {
        double kept = (count + 0.5) / (of + 1);
        return of == 0
                ? new Figure(Double.NaN, Double.NaN)
                : new Figure((double) count / of, Math.sqrt(kept * (1 - kept) / of));
    }

    /** A ratio of sums, with its error by the delta method. */
    private static Figure ratio(
            List<double[]> results, ToDoubleFunction<double[]> top, ToDoubleFunction<double[]> bottom) {
        double total = results.stream().mapToDouble(bottom).sum();
        double ratio = results.stream().mapToDouble(top).sum() / total;
        double squares = results.stream()
                .mapToDouble(values -> Math.pow(top.applyAsDouble(values) - ratio * bottom.applyAsDouble(values), 2))
                .sum();
        int count = results.size();
        return Double.isFinite(ratio) && count > 1
                ? new Figure(ratio, Math.sqrt(squares * count / (count - 1)) / total)
                : new Figure(Double.NaN, Double.NaN);
    }

    private Optional<Double> firstReaching(NavigableMap<Double, Row> curve, double assurance) {
        return curve.entrySet().stream()
                .filter(point -> point.getValue().assurance().value() >= assurance)
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** Only a size is known to be valid beyond the values that were asked for. */
    private Optional<Double> next(List<Double> others, NavigableMap<Double, Row> curve) {
        boolean isWhole = fits.isWhole(names.get(0));
        List<Double> asked = design.varied.values().iterator().next();
        boolean mayExtend = fits.isSize(names.get(0));
        Double above = firstReaching(curve, design.target).orElse(null);
        if (above == null) {
            double further = 2 * curve.lastKey();
            return Optional.of(further)
                    .filter(value -> mayExtend
                            && value <= REACH * asked.get(asked.size() - 1)
                            && !(ceilings.getOrDefault(others, 1.0) < design.target));
        }
        Map.Entry<Double, Row> below = curve.lowerEntry(above);
        if (below == null) {
            return Optional.of(Math.floor(above / 2))
                    .filter(value -> mayExtend && value >= Math.max(1, asked.get(0) / REACH));
        }
        double low = below.getKey();
        double rise = assurance(curve, above) - below.getValue().assurance().value();
        double middle = low > 0 ? Math.sqrt(low * above) : (low + above) / 2;
        double rounded = isWhole ? Math.rint(middle) : new BigDecimal(middle, new MathContext(3)).doubleValue();
        return Optional.of(rounded)
                .filter(value ->
                        value > low && value < above && rise > 2 * error() && !(low > 0 && above <= CLOSE * low));
    }

    private static double assurance(NavigableMap<Double, Row> curve, double value) {
        return Objects.requireNonNull(curve.get(value)).assurance().value();
    }

    /** Of an assurance at the target. */
    private double error() {
        return Math.sqrt(design.target * (1 - design.target) / design.simulations);
    }

    /** Where the curve first rises through an assurance; NaN if that is not between two values that were tried. */
    private double crossing(NavigableMap<Double, Row> curve, double assurance) {
        Double above = firstReaching(curve, assurance).orElse(null);
        Double below = above == null ? null : curve.lowerKey(above);
        if (above == null || below == null) return Double.NaN;
        double part = (assurance - assurance(curve, below)) / (assurance(curve, above) - assurance(curve, below));
        double value = below > 0 ? below * Math.pow(above / below, part) : below + part * (above - below);
        return fits.isWhole(names.get(0))
                ? Math.min(above, Math.ceil(value))
                : new BigDecimal(value, new MathContext(3)).doubleValue();
    }

    private Least least(List<Double> others, NavigableMap<Double, Row> curve) {
        String name = names.get(0);
        String given = others.isEmpty() ? "" : " with " + DesignReport.describe(names.subList(1, names.size()), others);
        String goal = "an assurance of " + design.target + given;
        double value = crossing(curve, design.target);
        double low = crossing(curve, design.target - 2 * error());
        double high = crossing(curve, design.target + 2 * error());
        String sentence;
        if (!Double.isNaN(value)) {
            sentence = "The least " + name + " for " + goal + " is about " + text(value) + " (from "
                    + (Double.isNaN(low) ? text(curve.firstKey()) + " or less" : text(low)) + " to "
                    + (Double.isNaN(high) ? text(curve.lastKey()) + " or more" : text(high))
                    + ", allowing for Monte Carlo error).";
        } else if (firstReaching(curve, design.target).isPresent()) {
            value = curve.firstKey();
            sentence = name + " = " + text(value) + ", the least that was tried, already gives " + goal + ".";
        } else {
            double ceiling = ceilings.getOrDefault(others, 1.0);
            sentence = "No " + name + " up to " + text(curve.lastKey()) + " gives " + goal + "."
                    + (ceiling < design.target
                            ? " The claim is true in only " + Decimals.fixed(100 * ceiling, 0)
                                    + "% of the simulations, so more data will not help. Fix the true values at an effect worth finding."
                            : "");
        }
        return new Least(others, value, low, high, sentence);
    }

    private static String text(double value) {
        return Decimals.significant(value, 9);
    }
}
