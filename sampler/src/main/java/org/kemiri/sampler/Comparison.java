package org.kemiri.sampler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.kemiri.DataException;
import org.kemiri.KemiriException;
import org.kemiri.util.internal.Decimals;
import org.kemiri.util.internal.Plural;
import org.kemiri.util.internal.TextTable;

/** Models ranked by how well they predict the same observations, the best first. */
public record Comparison(List<Row> rows) {
    /** Below this difference, or this many observations, the standard error misleads (Sivula and others 2025). */
    private static final double SMALL_DIFFERENCE = 4;

    private static final int FEW_OBSERVATIONS = 100;

    /**
     * @param difference from the best model, so at most 0
     * @param standardError of the difference, from the observations in pairs
     */
    public record Row(String name, Elpd elpd, double difference, double standardError) {}

    public Comparison {
        rows = List.copyOf(rows);
    }

    /** @throws DataException unless all the estimates are of the same observations, in the same order */
    public static Comparison of(Map<String, Elpd> models) {
        if (models.size() < 2) {
            throw new KemiriException("a comparison needs at least 2 models, got " + models.size());
        }
        List<Map.Entry<String, Elpd>> ranked = new ArrayList<>(new TreeMap<>(models).entrySet());
        for (int i = 0; i < ranked.size(); i++) {
            for (int j = 0; j < i; j++) {
                requireSameObservations(ranked.get(j), ranked.get(i));
            }
        }
        ranked.sort(Comparator.comparingDouble(model -> -model.getValue().estimate()));
        double[] best = ranked.get(0).getValue().pointwise();
        List<Row> rows = new ArrayList<>();
        for (Map.Entry<String, Elpd> model : ranked) {
            double[] gaps = model.getValue().pointwise();
            Arrays.setAll(gaps, i -> gaps[i] - best[i]);
            rows.add(new Row(
                    model.getKey(), model.getValue(), Arrays.stream(gaps).sum(), Elpd.standardErrorOfSum(gaps)));
        }
        return new Comparison(rows);
    }

    private static void requireSameObservations(Map.Entry<String, Elpd> one, Map.Entry<String, Elpd> other) {
        Elpd a = one.getValue();
        Elpd b = other.getValue();
        String refusal = "cannot compare " + one.getKey() + " with " + other.getKey() + ": ";
        if (!a.method().description().equals(b.method().description())) {
            throw new DataException(
                    refusal + "the first was scored " + a.method().description() + ", and the second "
                            + b.method().description() + ". Score both in one way");
        } else if (a.points().size() != b.points().size()) {
            throw new DataException(refusal + "they score " + a.points().size() + " and "
                    + b.points().size() + " observations. Fit both to the same rows");
        } else if (!a.observations().isEmpty()
                && !b.observations().isEmpty()
                && !a.observations().equals(b.observations())) {
            throw new DataException(refusal + "their observations differ. Both need the same values, in the same order"
                    + " and on the same scale"
                    + (a.method().scheme() == Elpd.Scheme.FOLDS || a.method().scheme() == Elpd.Scheme.GROUPS
                            ? ", and the same folds or groups"
                            : ""));
        }
    }

    /** The model with the highest score. */
    public Row best() {
        return rows.get(0);
    }

    /** Whether every model's estimate {@linkplain Elpd#isReliable is}. */
    public boolean isReliable() {
        return rows.stream().allMatch(row -> row.elpd().isReliable());
    }

    /** Reasons to doubt the comparison; empty if there are none. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        for (Row row : rows) {
            row.elpd().warnings().forEach(warning -> warnings.add(row.name() + ": " + warning));
            if (row.elpd().observations().isEmpty()) {
                warnings.add(row.name() + ": its observations are unknown, so only their number was checked.");
            }
        }
        if (best().elpd().points().size() < FEW_OBSERVATIONS) {
            warnings.add("With under " + FEW_OBSERVATIONS
                    + (best().elpd().method().scheme() == Elpd.Scheme.GROUPS ? " groups" : " observations")
                    + ", the standard errors tend to be too small.");
        }
        return warnings;
    }

    @Override
    public String toString() {
        List<List<String>> lines = new ArrayList<>();
        lines.add(List.of("", "elpd_diff", "se_diff", "elpd", "se", "p_loo", "high_k"));
        for (Row row : rows) {
            Elpd elpd = row.elpd();
            List<String> cells = new ArrayList<>(List.of(row.name()));
            DoubleStream.of(
                            row.difference(),
                            row.standardError(),
                            elpd.estimate(),
                            elpd.standardError(),
                            elpd.effectiveParameters())
                    .forEach(figure -> cells.add(Decimals.fixed(figure, 1)));
            cells.add(Integer.toString(elpd.unreliable().size()));
            lines.add(cells);
        }
        List<String> rivals = rows.stream()
                .skip(1)
                .filter(row -> !(-row.difference() > Math.max(SMALL_DIFFERENCE, 2 * row.standardError())))
                .map(Row::name)
                .toList();
        List<String> notes = new ArrayList<>(List.of(
                rivals.isEmpty()
                        ? "The best is " + best().name() + ", by more than two standard errors."
                        : "The data cannot tell " + best().name() + " from " + String.join(" or ", rivals) + "."));
        int refits = rows.stream().mapToInt(row -> row.elpd().method().refits()).sum();
        if (refits > 0) {
            notes.add(
                    "Scored " + best().elpd().method().description() + ", with " + Plural.count(refits, "refit") + ".");
        }
        notes.addAll(warnings());
        return String.join("\n", TextTable.ofNumbers(lines)) + "\n\n" + String.join("\n", notes);
    }
}
