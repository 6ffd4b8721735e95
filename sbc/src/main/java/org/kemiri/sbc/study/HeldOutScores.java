package org.kemiri.sbc.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.kemiri.KemiriException;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.Elpd;
import org.kemiri.sampler.Elpd.Point;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sbc.FitHealth.Status;
import org.kemiri.sbc.internal.report.Figures;
import org.kemiri.sbc.study.Division.Unit;
import org.kemiri.sbc.study.Fits.Result;

/** Chooses the refits of a cross-validation, and makes scores of them. */
final class HeldOutScores {
    /** Two fits that share fewer draws get another between them. The error of a bridge is then under about 0.15. */
    private static final double LEAST_OVERLAP = 50;

    private static final int MOST_ROUNDS = 4;

    /** A score that rests on fewer effective draws is doubted. */
    private static final double FEW_DRAWS = 5;

    private static final int MOST_STARTS = 64;

    private final CrossValidation study;
    private final Division division;
    private final FitRun run;
    private final Draws scores;
    private final List<String> troubles = new ArrayList<>();
    private final Map<Unit, Boolean> isThin = new LinkedHashMap<>();
    private final Map<Unit, Point> points = new HashMap<>();

    HeldOutScores(CrossValidation study, Division division, FitRun run) {
        this.study = study;
        this.division = division;
        this.run = run;
        scores = study.logLikelihood().draws();
    }

    /**
     * For parts of one unit each. Its predictive density is the ratio of the normalising constants with and without it.
     * Where those two fits are far apart, as an outlier makes them, fits that give it some weight lead from one to the other.
     */
    List<Point> bridged(List<Integer> parts) {
        Map<Integer, NavigableMap<Double, double[]>> ladders = new LinkedHashMap<>();
        List<List<Double>> tasks = new ArrayList<>();
        for (int part : parts) {
            ladders.put(part, new TreeMap<>(Map.of(1.0, HeldOutFits.logDensity(scores, unit(part)))));
            tasks.add(List.of((double) part, 0.0));
        }
        for (int round = 0; round <= MOST_ROUNDS && !tasks.isEmpty(); round++) {
            List<Result> results = refit(tasks);
            tasks = new ArrayList<>();
            for (Result result : results) {
                Objects.requireNonNull(ladders.get(result.task().get(0).intValue()))
                        .put(result.task().get(1), result.values());
            }
            for (int part : results.stream()
                    .map(result -> result.task().get(0).intValue())
                    .distinct()
                    .toList()) {
                for (double weight : climb(unit(part), Objects.requireNonNull(ladders.get(part)))) {
                    tasks.add(List.of((double) part, weight));
                }
            }
        }
        return division.scheme == Elpd.Scheme.OBSERVATIONS
                ? parts.stream()
                        .map(part -> Objects.requireNonNull(points.get(unit(part))))
                        .toList()
                : inOrder();
    }

    /** Scores a unit from its fits so far, by their weights, and gives the weights at which more are needed. */
    private List<Double> climb(Unit unit, NavigableMap<Double, double[]> ladder) {
        List<Double> between = new ArrayList<>();
        double elpd = 0;
        double overlap = Double.POSITIVE_INFINITY;
        for (Map.Entry<Double, double[]> lower : ladder.headMap(1.0).entrySet()) {
            Map.Entry<Double, double[]> upper = Objects.requireNonNull(ladder.higherEntry(lower.getKey()));
            Bridge bridge = Bridge.between(lower.getValue(), upper.getValue(), upper.getKey() - lower.getKey());
            elpd += bridge.logRatio();
            overlap = Math.min(overlap, bridge.overlap());
            if (bridge.overlap() < LEAST_OVERLAP) {
                between.add(lower.getKey() == 0 ? upper.getKey() / 8 : Math.sqrt(lower.getKey() * upper.getKey()));
            }
        }
        put(unit, elpd, overlap);
        return between;
    }

    private Unit unit(int part) {
        return division.parts.get(part).get(0);
    }

    List<Point> byFolds() {
        refit(division.allParts().stream().map(HeldOutScores::without).toList()).forEach(this::take);
        return inOrder();
    }

    /** One refit scores as many times as it can. The first gaps that remain show how far apart the next should start. */
    List<Point> fromPast() {
        boolean[] done = new boolean[division.parts.size()];
        for (int stride = done.length; ; ) {
            List<List<Double>> tasks = new ArrayList<>();
            for (int part = division.first, next = 0; part < done.length && tasks.size() < MOST_STARTS; part++) {
                if (done[part]) {
                    next = 0;
                } else if (part >= next) {
                    tasks.add(without(part));
                    next = part + stride;
                }
            }
            if (tasks.isEmpty()) return inOrder();
            if (study.mostRefits != null && run.count() + tasks.size() > study.mostRefits) {
                throw new KemiriException("predicting the series from its past needs more than " + study.mostRefits
                        + " refits. Allow more, or score only its last steps");
            }
            int reach = 0;
            for (Result result : refit(tasks)) {
                int start = result.task().get(0).intValue();
                int end = take(result);
                Arrays.fill(done, start, end, true);
                reach = Math.max(reach, end - start);
            }
            stride = reach;
        }
    }

    private static List<Double> without(int part) {
        return List.of((double) part, 0.0);
    }

    /** Returns the first part that the result does not reach. */
    private int take(Result result) {
        double[] values = result.values();
        int part = result.task().get(0).intValue();
        for (int at = 0; at < values.length; part++) {
            for (Unit unit : division.parts.get(part)) {
                put(unit, values[at], values[at + 1]);
                at += 2;
            }
        }
        return part;
    }

    private void put(Unit unit, double elpd, double effective) {
        double within = Vectors.logMeanExp(HeldOutFits.logDensity(scores, unit));
        points.put(unit, new Point(unit.name(), elpd, within - elpd, Double.NaN));
        isThin.put(unit, !(effective >= FEW_DRAWS));
    }

    private List<Point> inOrder() {
        return division.units().stream()
                .map(points::get)
                .filter(Objects::nonNull)
                .toList();
    }

    /** A single observation whose refit fails keeps its first estimate. No other score has one to fall back on. */
    private List<Result> refit(List<List<Double>> tasks) {
        List<Result> usable = new ArrayList<>();
        for (Result result : run.get(tasks)) {
            Status status = result.health().status();
            int part = result.task().get(0).intValue();
            String trouble = "without " + division.describe(part) + " " + PreparedFits.trouble(result.health());
            if (status == Status.FAILED && division.scheme != Elpd.Scheme.OBSERVATIONS) {
                throw new KemiriException("the refit without " + division.describe(part) + " failed: "
                        + result.health().failure());
            } else if (status == Status.FAILED) {
                points.putIfAbsent(unit(part), new Point(unit(part).name(), Double.NaN, Double.NaN, Double.NaN));
            } else {
                usable.add(result);
            }
            if (status != Status.HEALTHY) troubles.add(trouble);
        }
        return usable;
    }

    List<String> doubts() {
        List<String> doubts = new ArrayList<>();
        if (!troubles.isEmpty()) {
            doubts.add(troubles.size() + " of " + run.count() + " refits are unreliable. The one " + troubles.get(0)
                    + ".");
        }
        List<String> thin = isThin.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(each -> each.getKey().name())
                .toList();
        if (!thin.isEmpty()) {
            doubts.add("Almost no draw of a refit predicts "
                    + Figures.names(thin, 3)
                    + ", so the estimate is probably too low."
                    + (division.isOneUnitEach() || division.scheme == Elpd.Scheme.FUTURE
                            ? ""
                            : " Leaving out one at a time is more accurate than folds."));
        }
        return doubts;
    }
}
