package org.kemiri.internal.data;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kemiri.NdArray;

/** Settles the size and the labels of one axis from the indices that point into it. */
final class Ranges {
    private final String range;
    private final Function<String, Order> orders;
    private final Extents extents;
    private final List<String> problems;
    private final Map<Completion.Slot, NdArray> indices = new LinkedHashMap<>();

    private Ranges(String range, Function<String, Order> orders, Extents extents, List<String> problems) {
        this.range = range;
        this.orders = orders;
        this.extents = extents;
        this.problems = problems;
    }

    /**
     * Gives each range the size and labels that it lacks. Where labels prove to be positions, {@code present} changes.
     *
     * @param keepsLabels false if the program's own text may compute with the integers of an index
     */
    static void infer(
            List<Completion.Slot> slots,
            Map<Completion.Slot, NdArray> present,
            Function<String, Order> orders,
            boolean keepsLabels,
            Extents extents,
            List<String> problems) {
        Map<String, Ranges> ranges = new LinkedHashMap<>();
        for (Completion.Slot slot : slots) {
            String range = slot.input().range();
            NdArray value = present.get(slot);
            if (range != null && value != null) {
                ranges.computeIfAbsent(range, unused -> new Ranges(range, orders, extents, problems))
                        .indices
                        .put(slot, value);
            }
        }
        for (Ranges range : ranges.values()) {
            range.settle(keepsLabels);
            present.putAll(range.indices);
        }
    }

    private void settle(boolean keepsLabels) {
        Extents.Extent given = extents.find(range);
        if (given != null && !given.labels().isEmpty()) {
            return;
        }
        List<NdArray> labelled = new ArrayList<>();
        boolean numbered = !Extents.isName(range);
        boolean integers = true;
        boolean fromOne = false;
        for (NdArray index : indices.values()) {
            if (index.labels().isEmpty()) {
                numbered |= index.length() > 0;
            } else {
                labelled.add(index);
                integers &= Keys.couldBePositions(index);
                fromOne |= index.labels().contains("1");
            }
        }
        if (!labelled.isEmpty() && !Extents.isName(range)) {
            indices.replaceAll((slot, index) -> index.order().isEmpty() ? index : Indices.ranks(index));
        }
        numbered |= given != null && (given.fromData() || given.size() != count(labelled));
        // Where the order matters, such a program gets the user's own numbers if they can be positions.
        Order need = !keepsLabels && given == null && !numbered && integers ? orders.apply(range) : Order.ANY;
        boolean keepsNumbers = need != Order.ANY;
        if (integers && (labelled.isEmpty() || numbered || (keepsNumbers && fromOne && noneBelowOne(labelled)))) {
            indices.replaceAll((slot, index) -> Keys.asPositions(index));
            if (given == null) {
                sizeByLargest();
            }
        } else if (integers && keepsNumbers && need != Order.STEPS) {
            problems.add(first() + " holds integers that do not start at 1, and the model depends on their order."
                    + " If they are positions, give " + range + ". If not: " + LabelOrder.howToGive(firstName()));
        } else if (Extents.isName(range) && (given != null || labelled.size() == indices.size() || !numbered)) {
            label(labelled, given);
        }
    }

    private void label(List<NdArray> labelled, Extents.@Nullable Extent given) {
        boolean hasOrder = labelled.stream().anyMatch(index -> !index.order().isEmpty());
        if (given != null && given.fromData() && !hasOrder) {
            return;
        }
        List<String> labels = LabelOrder.arrange(firstName(), labelled, orders.apply(range));
        if (given == null || given.size() == labels.size()) {
            extents.infer(range, new Extents.Extent(labels.size(), labels, "", false));
        } else if (labels.size() != count(labelled)) {
            problems.add(first() + " takes " + labels.size() + " steps from " + labels.get(0) + " to "
                    + labels.get(labels.size() - 1) + ", gaps included, but " + Extents.state(range, given));
        }
    }

    /** Ids such as 101 and 205 would otherwise make 205 groups, nearly all of them empty. */
    private void sizeByLargest() {
        int largest = 0;
        long rows = 0;
        for (NdArray index : indices.values()) {
            largest = Math.max(largest, Indices.largest(index));
            rows += index.length();
        }
        BitSet used = new BitSet();
        for (NdArray index : indices.values()) {
            used.or(Keys.used(index, (int) Math.min(largest, 2 * rows + 1)));
        }
        if (largest > 2 * used.cardinality() + 1 && !(used.get(1) && orders.apply(range) != Order.ANY)) {
            problems.add(first() + " goes up to " + largest + ", but uses under half of those positions. If they are"
                    + " positions, give " + range + ". If they are ids, give them as text");
        }
        extents.infer(range, new Extents.Extent(largest, List.of(), " from the largest index", false));
    }

    private static boolean noneBelowOne(List<NdArray> labelled) {
        return labelled.stream().flatMap(index -> index.labels().stream()).allMatch(key -> Integer.parseInt(key) > 0);
    }

    private static long count(List<NdArray> labelled) {
        return labelled.isEmpty()
                ? 0
                : labelled.stream()
                        .flatMap(index -> index.labels().stream())
                        .distinct()
                        .count();
    }

    private String first() {
        return indices.keySet().iterator().next().describe(firstName());
    }

    private String firstName() {
        return indices.keySet().iterator().next().input().name();
    }
}
