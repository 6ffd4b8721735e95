package org.kemiri.internal.fitted;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.Layout;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.util.internal.Decimals;

/**
 * Tells where in the data each scored observation lies: in which group, and at what time.
 *
 * @param scores has a column for each observation
 */
public record Observations(Posterior posterior, Layout scores) {
    /** Fewer values that repeat the outcome one row later could be chance. */
    private static final int LEAST_LAGGED = 20;

    /** Of those that the last row suggests. */
    private static final int MOST_LAGS = 8;

    /** One number, or several that begin with a year. */
    private static final Pattern SORTS_IN_TIME = Pattern.compile("\\D*(\\d+\\D*|\\d{4}\\D.*)");

    /** If the observations are a series, the size or the index that gives their times. */
    public Optional<String> time() {
        Set<String> series = new TreeSet<>(Reweighting.of(posterior.program()).series());
        Set<String> observed = posterior.program().observed();
        for (Input input : inputs()) {
            if (observed.contains(input.name()) && input.rank() > 0) {
                Optional<String> own = series.stream()
                        .filter(size -> input.sizes().stream().anyMatch(spelt -> mentions(spelt, size)))
                        .findFirst();
                if (own.isPresent()) return own;
                if (input.rank() == 1 && isLaggedInData(input))
                    return Optional.of(input.sizes().get(0));
            }
        }
        if (series.isEmpty() || observed.isEmpty()) {
            return series.stream().filter(size -> isKnown(find(size))).findFirst();
        }
        return new TreeMap<>(Predictor.of(posterior.program()).ranges())
                .entrySet().stream()
                        .filter(index -> series.contains(index.getValue()))
                        .map(Map.Entry::getKey)
                        .filter(index -> !observed.contains(index) && isKnown(find(index)))
                        .findFirst();
    }

    /** Whether a predictor, or a column of some, is the outcome of an earlier row. */
    private boolean isLaggedInData(Input outcome) {
        NdArray y = posterior.data().find(outcome.name()).orElse(null);
        if (y == null || y.length() < 2) return false;
        int rows = y.length();
        if (IntStream.range(1, rows).filter(i -> y.get(i) != y.get(i - 1)).count() < LEAST_LAGGED) return false;
        return inputs().stream()
                .filter(input -> input.rank() > 0 && !input.equals(outcome))
                .flatMap(input -> posterior.data().find(input.name()).stream())
                .filter(x -> !x.sizes().isEmpty() && x.sizes().get(0) == rows)
                .anyMatch(x -> IntStream.range(0, x.length() / rows)
                        .anyMatch(column -> lags(row -> x.get(column * rows + row), y)));
    }

    /** In a panel, each unit's first rows are exceptions. Only an outcome of many values shows a lag despite those. */
    private static boolean lags(IntToDoubleFunction x, NdArray y) {
        int rows = y.length();
        if (IntStream.range(1, rows).allMatch(i -> x.applyAsDouble(i) == y.get(i - 1))) return true;
        return IntStream.rangeClosed(1, rows / 2)
                .filter(lag -> x.applyAsDouble(rows - 1) == y.get(rows - 1 - lag))
                .limit(MOST_LAGS)
                .anyMatch(lag -> {
                    double[] repeated = IntStream.range(lag, rows)
                            .filter(i -> x.applyAsDouble(i) == y.get(i - lag))
                            .mapToDouble(x)
                            .toArray();
                    return 2 * repeated.length >= rows
                            && Arrays.stream(repeated).distinct().count() >= LEAST_LAGGED;
                });
    }

    /**
     * For each observation, its position along the size {@code name}, or its value of the data {@code name}. NaN where
     * it has none.
     *
     * @throws DataException if none has
     */
    public double[] by(String name) {
        double[] keys = find(name);
        double[] given = posterior.data().find(name).map(NdArray::toDoubles).orElse(new double[0]);
        for (int i = 0; i < given.length; i++) {
            if (Double.isNaN(given[i])) {
                throw new DataException(name + "[" + (i + 1) + "] is missing, so that observation has no place");
            }
        }
        if (isKnown(keys)) return keys;
        List<String> usable = inputs().stream()
                .map(Input::name)
                .filter(other -> !posterior.program().observed().contains(other) && isKnown(find(other)))
                .toList();
        throw new DataException(posterior.name() + " has no size or data named " + name + " that lies along "
                + String.join(
                        " or ",
                        scores.entries().stream().map(Layout.Entry::name).toList())
                + (usable.isEmpty() ? "" : ". These do: " + String.join(", ", usable)));
    }

    /**
     * As {@link #by}, for times.
     *
     * @throws DataException if they are labels whose sorted order may not be that of time, as with names of months
     */
    public double[] byTime(String name) {
        List<String> labels = posterior
                .data()
                .find(name)
                .filter(value -> value.order().isEmpty() && !value.sizes().isEmpty())
                .map(NdArray::labels)
                .orElse(List.of());
        long shapes = labels.stream()
                .map(label -> label.replaceAll("\\d+", "0"))
                .distinct()
                .count();
        if (shapes > 1 || !labels.stream().allMatch(SORTS_IN_TIME.asMatchPredicate())) {
            throw new DataException(
                    "the labels of " + name + ", such as " + labels.get(0) + ", may not sort in order of"
                            + " time. Write numbers or dates like 2024-01-31, or give their order with --order (in Java, withOrder)");
        }
        return by(name);
    }

    /** What a value of {@link #by} is called. */
    public String label(String name, double key) {
        List<String> labels = posterior.data().find(name).map(NdArray::labels).orElse(List.of());
        return key >= 1 && key <= labels.size() ? labels.get((int) key - 1) : Decimals.significant(key, 15);
    }

    private static boolean isKnown(double[] keys) {
        return !Arrays.stream(keys).allMatch(Double::isNaN);
    }

    private double[] find(String name) {
        double[] keys = new double[scores.width()];
        Arrays.fill(keys, Double.NaN);
        NdArray value = name.matches("\\d{1,9}")
                ? NdArray.of(Integer.parseInt(name))
                : posterior.data().find(name).orElse(null);
        if (value == null || value.sizes().size() > 1 || (value.sizes().isEmpty() && !value.isInteger())) return keys;
        boolean isSize = value.sizes().isEmpty();
        int length = isSize ? (int) value.get(0) : value.length();
        String size = isSize ? name : input(name).map(own -> own.sizes().get(0)).orElse("");
        IntToDoubleFunction key = isSize ? position -> position + 1 : value::get;
        for (Layout.Entry entry : scores.entries()) {
            int axis = axis(entry, size, length);
            if (axis < 0) continue;
            int stride = entry.sizes().subList(0, axis).stream().reduce(1, Math::multiplyExact);
            int own = entry.sizes().get(axis);
            // The scores of a series may leave out its first few steps.
            for (int element = 0; element < entry.length(); element++) {
                keys[entry.offset() + element] = key.applyAsDouble(element / stride % own + length - own);
            }
        }
        return keys;
    }

    /** The axis of some scores that lies along a size, or -1. That of a {@code log_lik} shows only in its length. */
    private int axis(Layout.Entry entry, String size, int length) {
        List<Integer> sizes = entry.sizes();
        List<String> spelt = input(entry.name())
                .or(() -> onlyOutcome().filter(y -> hasSizes(y, sizes)))
                .map(Input::sizes)
                .orElse(List.of());
        for (int axis = 0; axis < sizes.size(); axis++) {
            boolean fits = sizes.get(axis) <= length && 2L * sizes.get(axis) > length;
            if (fits && axis < spelt.size() && mentions(spelt.get(axis), size)) return axis;
        }
        boolean isShorter = sizes.size() == 1 && sizes.get(0) < length && 2L * sizes.get(0) > length;
        // Data that the model does not declare has no spelt size.
        return !spelt.isEmpty() && !size.isEmpty() ? -1 : isShorter && !size.isEmpty() ? 0 : sizes.indexOf(length);
    }

    private Optional<Input> onlyOutcome() {
        Set<String> observed = posterior.program().observed();
        return observed.size() == 1 ? input(observed.iterator().next()) : Optional.empty();
    }

    private boolean hasSizes(Input input, List<Integer> sizes) {
        return posterior
                .data()
                .find(input.name())
                .filter(value -> value.sizes().equals(sizes))
                .isPresent();
    }

    /** Whether a size, spelt as in {@code N - 1}, is or uses this one. */
    public static boolean mentions(String spelling, String size) {
        return !size.isEmpty()
                && spelling.contains(size)
                && (spelling.equals(size)
                        || (!Character.isDigit(size.charAt(0))
                                && Pattern.compile("\\b" + Pattern.quote(size) + "\\b")
                                        .matcher(spelling)
                                        .find()));
    }

    private List<Input> inputs() {
        return posterior.program().inputs();
    }

    private Optional<Input> input(String name) {
        return inputs().stream().filter(input -> input.name().equals(name)).findFirst();
    }
}
