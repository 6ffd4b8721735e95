package org.kemiri.sbc.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.internal.fitted.Observations;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.Elpd.Scheme;
import org.kemiri.sbc.internal.run.Digest;
import org.kemiri.sbc.internal.run.Purpose;
import org.kemiri.sbc.study.CrossValidation.Way;

/** How a cross-validation divides the observations. A unit is scored as a whole, and a part is left out as a whole. */
final class Division {
    /** The share of a series that is only learned from. */
    private static final double LEARNING = 0.2;

    /** @param columns among the scores of the observations */
    record Unit(String name, List<Integer> columns) {}

    final Scheme scheme;

    /** The size or the data that gives the groups or the times. */
    final @Nullable String key;

    /** For a series, a part is one time. */
    final List<List<Unit>> parts = new ArrayList<>();

    /** The first part that is scored. */
    final int first;

    /** In the order of the data, which for observations is that of their scores. */
    private final List<Unit> units = new ArrayList<>();

    Division(CrossValidation study) {
        Observations observations = observations(study);
        Draws scores = study.logLikelihood().draws();
        key = study.way == Way.AUTOMATIC ? observations.time().orElse(null) : study.key;
        boolean isSeries = key != null && study.way != Way.GROUPS;
        scheme = isSeries
                ? Scheme.FUTURE
                : key != null ? Scheme.GROUPS : study.folds > 0 ? Scheme.FOLDS : Scheme.OBSERVATIONS;
        Study.require(
                !isSeries || study.folds == 0,
                "the observations are a series along " + key + ", and folds would let the future inform the past."
                        + " Leave out the folds, or ask for them with --loo (in Java, byObservation())");
        Study.require(
                isSeries || study.lastSteps == 0,
                "only a series has last steps. Name its time with --future (in Java, fromPast)");
        // Groups come in the order of their first rows, since two models may number them differently.
        Map<Double, List<Unit>> byKey = isSeries ? new TreeMap<>() : new LinkedHashMap<>();
        double[] keys = key == null ? null : keys(observations, key, study.way);
        double[] firstDraw = new double[scores.layout().width()];
        scores.copyRow(0, firstDraw);
        for (Layout.Entry entry : scores.layout().entries()) {
            for (int element = 0; element < entry.length(); element++) {
                int column = entry.offset() + element;
                double own = keys == null ? column : keys[column] + 0.0;
                if (Double.isNaN(firstDraw[column]) || Double.isNaN(own)) continue;
                Unit unit = new Unit(scores.layout().labelledName(entry, element), List.of(column));
                byKey.computeIfAbsent(own, unused -> new ArrayList<>()).add(unit);
                if (scheme != Scheme.GROUPS) units.add(unit);
            }
        }
        if (scheme == Scheme.GROUPS) {
            String name = Objects.requireNonNull(key);
            byKey.forEach((group, rows) -> units.add(new Unit(
                    name + " = " + observations.label(name, group),
                    rows.stream().map(row -> row.columns.get(0)).toList())));
        }
        if (isSeries) parts.addAll(byKey.values());
        else deal(study);
        first = !isSeries ? 0 : study.lastSteps > 0 ? parts.size() - study.lastSteps : learning(keys, study);
        Study.require(
                scheme == Scheme.OBSERVATIONS || parts.size() >= 2,
                "cross-validation needs at least 2 " + what() + ", but there are " + parts.size());
        Study.require(first >= 0, "cannot score the last " + study.lastSteps + " of " + parts.size() + " times");
    }

    static Observations observations(CrossValidation study) {
        return new Observations(study.posterior, study.logLikelihood().draws().layout());
    }

    private static double[] keys(Observations observations, String key, Way way) {
        // A series that the model makes runs in the model's own order, whatever its labels.
        if (way != Way.AUTOMATIC) return way == Way.FUTURE ? observations.byTime(key) : observations.by(key);
        try {
            return observations.by(key);
        } catch (DataException e) {
            throw new KemiriException(
                    "the observations are a series along " + key + ", but their scores are not laid out along it. Give"
                            + " each one's time with --future NAME, or leave them out singly with --loo (in Java,"
                            + " fromPast or byObservation)",
                    e);
        }
    }

    /** Counted along the whole of a size, so that models which skip more or fewer first steps score the same ones. */
    private int learning(double @Nullable [] keys, CrossValidation study) {
        boolean isSize = study.posterior
                .data()
                .find(String.valueOf(key))
                .filter(value -> !value.sizes().isEmpty())
                .isEmpty();
        double[] times = Arrays.stream(Objects.requireNonNull(keys))
                .filter(time -> !Double.isNaN(time))
                .toArray();
        double last = Arrays.stream(times).max().orElse(0);
        int scored = isSize
                ? (int) parts.stream()
                        .filter(part -> keys[part.get(0).columns.get(0)] > Math.ceil(LEARNING * last))
                        .count()
                : parts.size() - (int) Math.ceil(LEARNING * parts.size());
        return parts.size() - Math.max(1, scored);
    }

    private void deal(CrossValidation study) {
        Study.require(
                study.folds <= units.size(),
                "cannot deal " + units.size() + " " + what() + " into " + study.folds + " folds");
        if (study.folds == 0) {
            units.forEach(unit -> parts.add(List.of(unit)));
            return;
        }
        RandomGenerator rng = Purpose.PROBE.rng(study.seed, 0);
        int[] fold = new int[units.size()];
        for (int i = 0; i < fold.length; i++) {
            int j = rng.nextInt(i + 1);
            fold[i] = fold[j];
            fold[j] = i % study.folds;
        }
        for (int part = 0; part < study.folds; part++) parts.add(new ArrayList<>());
        for (int i = 0; i < fold.length; i++) parts.get(fold[i]).add(units.get(i));
    }

    private String what() {
        return scheme == Scheme.GROUPS ? "groups" : scheme == Scheme.FUTURE ? "times" : "observations";
    }

    List<Integer> allParts() {
        return IntStream.range(0, parts.size()).boxed().toList();
    }

    List<Unit> units() {
        return units;
    }

    boolean isOneUnitEach() {
        return scheme != Scheme.FUTURE && parts.size() == units.size();
    }

    /** The columns that a refit for a part does without. */
    IntStream leftOut(int part) {
        return parts.subList(part, scheme == Scheme.FUTURE ? parts.size() : part + 1).stream()
                .flatMap(List::stream)
                .flatMap(unit -> unit.columns.stream())
                .mapToInt(Integer::intValue);
    }

    /** What a refit for a part does without, in words. */
    String describe(int part) {
        String name = parts.get(part).get(0).name;
        return scheme == Scheme.FUTURE ? name + " and all later" : isOneUnitEach() ? name : "fold " + (part + 1);
    }

    /** Equal for two models if they score the same units in the same parts. */
    String hash() {
        Digest digest = new Digest().add(scheme.name());
        int[] scored = IntStream.range(first, scheme == Scheme.FUTURE ? first + 1 : parts.size())
                .flatMap(this::leftOut)
                .sorted()
                .toArray();
        for (List<Unit> part : parts.subList(first, parts.size())) {
            digest.add(part.stream()
                    .map(unit -> unit.columns.stream()
                            .map(column -> Arrays.binarySearch(scored, column))
                            .toList())
                    .toList()
                    .toString());
        }
        return digest.finish();
    }
}
