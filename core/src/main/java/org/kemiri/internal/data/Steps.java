package org.kemiri.internal.data;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;

/** Numbers or times as the equal steps of a series. A step is the longest that reaches every label. */
final class Steps {
    /** The steps that no row mentions. */
    private static final int MOST_ADDED = 100_000;

    private final Ruler ruler;
    private final TreeMap<BigDecimal, String> labels;
    private final Set<BigDecimal> jumps = new HashSet<>();
    private final BigDecimal step;

    private Steps(Ruler ruler, TreeMap<BigDecimal, String> labels) {
        this.ruler = ruler;
        this.labels = labels;
        BigDecimal divisor = BigDecimal.ZERO;
        for (BigDecimal at : labels.tailMap(labels.firstKey(), false).keySet()) {
            BigDecimal jump = at.subtract(labels.lowerKey(at)).stripTrailingZeros();
            divisor = jumps.add(jump) ? gcd(jump, divisor) : divisor;
        }
        step = jumps.isEmpty() ? ruler.unit() : divisor.stripTrailingZeros();
    }

    /** Null unless the labels are distinct numbers, or distinct times. */
    static @Nullable Steps of(List<String> labels) {
        Ruler ruler = Ruler.of(labels);
        if (ruler == null) {
            return null;
        }
        TreeMap<BigDecimal, String> measured = new TreeMap<>();
        for (String label : labels) {
            measured.put(Objects.requireNonNull(ruler.measure(label)), label);
        }
        return measured.size() == labels.size() ? new Steps(ruler, measured) : null;
    }

    List<String> sorted() {
        return List.copyOf(labels.values());
    }

    /** Every step from the first label to the last. */
    List<String> filled(String name) {
        if (!jumps.isEmpty()
                && !jumps.contains(step)
                && step.remainder(ruler.unit()).signum() != 0) {
            throw new DataException("a series runs along " + name + ", but " + Labels.abridge(sorted())
                    + " are not whole steps apart. Round them to the step that you mean");
        }
        return fill(name, labels, labels.firstKey());
    }

    /**
     * The steps after these labels, up to the last of {@code later}. Null if the labels are not evenly spaced and
     * {@code later} is further on than they ever are apart, for then the number of steps is unknown.
     */
    @Nullable
    List<String> upTo(String name, Collection<String> later) {
        BigDecimal last = labels.lastKey();
        TreeMap<BigDecimal, String> measured = new TreeMap<>();
        for (String label : later) {
            BigDecimal at = ruler.measure(label);
            if (at != null && at.compareTo(last) <= 0) {
                throw new DataException("a series runs along " + name + ", so a new label must sort after the last"
                        + " fitted one, " + labels.get(last) + ", but got " + label);
            } else if (at == null
                    || measured.put(at, label) != null
                    || (jumps.size() < 2 && at.subtract(last).remainder(step).signum() != 0)) {
                throw new DataException(
                        "a series runs along " + name + ", where " + labels.get(last) + " is followed by "
                                + ruler.spell(last.add(step)) + ", so " + label + " is not one of its steps");
            }
        }
        if (jumps.size() < 2) {
            return fill(name, measured, last.add(step));
        }
        BigDecimal longest = jumps.stream().max(BigDecimal::compareTo).orElseThrow();
        for (BigDecimal at : measured.keySet()) {
            if (at.subtract(last).compareTo(longest) > 0) {
                return null;
            }
            last = at;
        }
        return List.copyOf(measured.values());
    }

    private List<String> fill(String name, TreeMap<BigDecimal, String> known, BigDecimal start) {
        BigDecimal count =
                known.lastKey().subtract(start).divideToIntegralValue(step).add(BigDecimal.ONE);
        if (count.doubleValue() - known.size() > MOST_ADDED) {
            throw new DataException("a series runs along " + name + ", and takes " + count.toBigInteger()
                    + " steps from " + ruler.spell(start) + " to " + known.get(known.lastKey()) + ". At most "
                    + MOST_ADDED + " may have no rows: correct a stray label, or round them to a longer step");
        }
        List<String> all = new ArrayList<>();
        for (BigDecimal at = start; all.size() < count.intValue(); at = at.add(step)) {
            String label = known.get(at);
            all.add(label == null ? ruler.spell(at) : label);
        }
        return all;
    }

    private static BigDecimal gcd(BigDecimal a, BigDecimal b) {
        int scale = Math.max(a.scale(), b.scale());
        return new BigDecimal(
                a.setScale(scale).unscaledValue().gcd(b.setScale(scale).unscaledValue()), scale);
    }
}
