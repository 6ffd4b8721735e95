package org.kemiri.internal.data;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.kemiri.NdArray;

/** Data that points into an axis, by position or by label. */
public final class Indices {
    private Indices() {}

    /** Gives each range that has no size yet the largest position in use, and each that lacks them its labels. */
    static void inferRanges(List<Completion.Slot> slots, Map<Completion.Slot, NdArray> present, Extents extents) {
        Map<String, Set<String>> labels = new LinkedHashMap<>();
        Map<String, Integer> largest = new LinkedHashMap<>();
        for (Completion.Slot slot : slots) {
            String range = slot.input().range();
            NdArray value = present.get(slot);
            if (range == null || value == null) {
                continue;
            }
            Extents.Extent extent = extents.find(range);
            if (!value.labels().isEmpty() && (extent == null || (extent.labels().isEmpty() && !extent.fromData()))) {
                labels.computeIfAbsent(range, unused -> new TreeSet<>(Labels.ORDER))
                        .addAll(value.labels());
            } else if (extent == null) {
                largest.put(range, Math.max(largest.getOrDefault(range, 0), largest(value)));
            }
        }
        for (Map.Entry<String, Integer> entry : largest.entrySet()) {
            if (!labels.containsKey(entry.getKey())) {
                extents.infer(
                        entry.getKey(),
                        new Extents.Extent(entry.getValue(), List.of(), " from the largest index", false));
            }
        }
        for (Map.Entry<String, Set<String>> entry : labels.entrySet()) {
            Extents.Extent given = extents.find(entry.getKey());
            List<String> all = List.copyOf(entry.getValue());
            if (Extents.isName(entry.getKey())
                    && !largest.containsKey(entry.getKey())
                    && (given == null || given.size() == all.size())) {
                extents.infer(entry.getKey(), new Extents.Extent(all.size(), all, "", false));
            }
        }
    }

    public static int largest(NdArray positions) {
        int largest = 0;
        for (int i = 0; i < positions.length(); i++) {
            largest = Math.max(largest, (int) positions.get(i));
        }
        return largest;
    }

    /** The positions in the range's own order, checked against its size. */
    static NdArray resolve(Completion.Slot slot, NdArray value, Extents extents, List<String> problems) {
        String name = slot.input().name();
        String range = Objects.requireNonNull(slot.input().range());
        Extents.Extent extent = extents.find(range);
        NdArray positions = value;
        if (!value.labels().isEmpty() && (extent == null || !value.labels().equals(extent.labels()))) {
            if (extent == null || extent.labels().isEmpty()) {
                problems.add(slot.describe(name) + " has " + value.labels().size()
                        + " labels, but nothing says which position each one means. "
                        + (Extents.isName(range)
                                ? "Give " + range + " its labels, in the order of any data along it"
                                : "Give positions, or let it point into a size that is data"));
                return value;
            }
            positions = recode(value, extent.labels());
        }
        for (int i = 0; extent != null && extent.size() >= 0 && i < positions.length(); i++) {
            if (positions.get(i) < 1 || positions.get(i) > extent.size()) {
                String element = Completion.elementName(name, value, i);
                problems.add(
                        positions != value
                                ? slot.describe(element + " = \""
                                                + value.labels().get((int) value.get(i) - 1) + "\"")
                                        + " is not among the " + extent.size() + " labels of " + range
                                : outOfRange(slot, element, value, i, range, extent));
                break;
            }
        }
        return positions;
    }

    /** The same labelled values as positions among {@code labels}; 0 for one that is not among them. */
    public static NdArray recode(NdArray value, List<String> labels) {
        int[] places = Labels.find(value.labels(), labels);
        double[] positions = value.toDoubles();
        for (int i = 0; i < positions.length; i++) {
            positions[i] = Double.isNaN(positions[i]) ? Double.NaN : places[(int) positions[i] - 1] + 1;
        }
        return NdArray.of(value.sizes(), positions, true).withLabels(labels);
    }

    /** Counts as the data was counted. */
    private static String outOfRange(
            Completion.Slot slot, String element, NdArray value, int at, String range, Extents.Extent extent) {
        int first = value.wasGivenFromZero() ? 0 : 1;
        int smallest = Integer.MAX_VALUE;
        for (int i = 0; i < value.length(); i++) {
            smallest = Double.isNaN(value.get(i)) ? smallest : Math.min(smallest, (int) value.get(i) + first - 1);
        }
        return slot.describe(element + " = " + ((int) value.get(at) + first - 1)) + ", but "
                + Extents.state(range, extent)
                + " allows " + first + ".." + (extent.size() + first - 1)
                + (smallest == 1 - first
                        ? ". The smallest index is " + smallest + ": are these counted from " + smallest + "?"
                        : "");
    }
}
