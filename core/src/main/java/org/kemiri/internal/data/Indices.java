package org.kemiri.internal.data;

import java.util.List;
import java.util.Objects;
import org.kemiri.NdArray;

/** Data that points into an axis, by position or by label. */
public final class Indices {
    private Indices() {}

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
                                ? "Give " + range + " its labels, in the order of any data along it. "
                                : "")
                        + LabelOrder.howToGive(name));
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

    /** Labels whose order is known, as the numbers 1, 2, ... */
    public static NdArray ranks(NdArray value) {
        return recode(value, value.order()).withLabels(List.of());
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
