package org.kemiri.internal.data;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.Input;
import org.kemiri.NdArray;
import org.kemiri.Values;

/** The sizes that one data set gives or implies, each with what first showed it. */
final class Extents {
    /**
     * @param origin completes "N = 200", for messages
     * @param fromData whether data lies along the axis, so that its positions already have an order
     */
    record Extent(int size, List<String> labels, String origin, boolean fromData) {}

    private final Values data;
    private final List<String> problems;
    private final Map<String, Extent> known = new HashMap<>();
    private final Map<String, NdArray> inferred = new LinkedHashMap<>();

    Extents(Values data, List<String> problems) {
        this.data = data;
        this.problems = problems;
    }

    /** Null if the size is not known yet. */
    @Nullable
    Extent find(String spelling) {
        Extent extent = known.get(spelling);
        if (extent == null) {
            extent = given(spelling);
            if (extent != null) {
                known.put(spelling, extent);
            }
        }
        return extent;
    }

    private @Nullable Extent given(String spelling) {
        if (consistsOf(spelling, false)) {
            return new Extent(Integer.parseInt(spelling), List.of(), "", false);
        }
        NdArray value = data.find(spelling).orElse(null);
        if (value == null) {
            return null;
        } else if (!value.sizes().isEmpty() || value.get(0) != (int) value.get(0) || value.get(0) < 0) {
            problems.add("the size " + spelling + " must be one integer, at least 0, but is "
                    + (value.sizes().isEmpty() ? value : "an array of sizes " + value.sizes()));
            return new Extent(-1, List.of(), "", false);
        }
        return new Extent((int) value.get(0), value.labels(), "", false);
    }

    /** Does nothing for a formula such as {@code K + 1}. */
    void infer(String spelling, Extent extent) {
        if (consistsOf(spelling, true)) {
            known.put(spelling, extent);
            if (!consistsOf(spelling, false)) {
                inferred.put(spelling, NdArray.of(extent.size()).withLabels(extent.labels()));
            }
        }
    }

    Map<String, NdArray> inferred() {
        return inferred;
    }

    /** Whether the variable is known to have no elements. */
    boolean isEmpty(Input input) {
        for (String spelling : input.sizes()) {
            Extent extent = find(spelling);
            if (extent != null && extent.size() == 0) {
                return true;
            }
        }
        return false;
    }

    /** Compares a value's sizes with those known, learns the others, and says whether the value can be read. */
    boolean fit(Completion.Slot slot, NdArray value) {
        Input input = slot.input();
        if (value.length() == 0 && isEmpty(input)) {
            return true;
        } else if (value.sizes().size() != input.rank()) {
            return refuse(slot, " should be " + shape(input.sizes()) + ", but is " + shape(value.sizes()));
        }
        for (int axis = 0; axis < input.rank(); axis++) {
            String spelling = input.sizes().get(axis);
            String unit = input.rank() == 1 ? "values" : axis == 0 ? "rows" : axis == 1 ? "columns" : "layers";
            int size = value.sizes().get(axis);
            Extent extent = find(spelling);
            if (extent == null) {
                infer(
                        spelling,
                        new Extent(size, List.of(), " from the " + unit + " of " + input.name(), slot.hasOwnOrder()));
            } else if (extent.size() >= 0 && extent.size() != size) {
                return refuse(slot, " has " + size + " " + unit + ", but " + state(spelling, extent));
            } else if (slot.hasOwnOrder() && !extent.fromData()) {
                known.put(spelling, new Extent(extent.size(), extent.labels(), extent.origin(), true));
            }
        }
        return true;
    }

    static String state(String spelling, Extent extent) {
        return (consistsOf(spelling, false) ? "the fixed size " : spelling + " = ") + extent.size() + extent.origin();
    }

    private boolean refuse(Completion.Slot slot, String fault) {
        if (slot.required()) {
            problems.add(slot.describe(slot.input().name()) + fault);
        }
        return false;
    }

    private static String shape(List<?> sizes) {
        return sizes.isEmpty() ? "a single number" : "an array of sizes " + sizes;
    }

    static boolean isName(String spelling) {
        return consistsOf(spelling, true) && !consistsOf(spelling, false);
    }

    /** Whether the text is a number or, if letters are allowed, a plain name. */
    private static boolean consistsOf(String text, boolean letters) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!(c >= '0' && c <= '9') && !(letters && (Character.isLetterOrDigit(c) || c == '_'))) {
                return false;
            }
        }
        return true;
    }
}
