package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.NdArray;
import org.kemiri.internal.data.Indices;
import org.kemiri.internal.data.LabelOrder;
import org.kemiri.internal.data.Labels;
import org.kemiri.internal.data.Positions;

/**
 * The positions of one axis in a prediction.
 *
 * @param origins for each, the fitted position that it is, or -1 if it is new
 * @param sources for each, where new data along the axis has it, or -1; null if that data is already in order
 * @param sourceCount how many positions such data has; -1 if nothing says which they are
 */
record Placing(Axis axis, List<String> labels, int[] origins, int @Nullable [] sources, int sourceCount) {
    private static final int MOST_NEW_GROUPS = 100_000;

    /** Rows are new, unless both the fit and the new data name them. */
    static Placing ofRows(Axis axis, NdArray fitted, List<String> labels, int count) {
        int[] origins = labels.isEmpty() ? numbered(count, 0) : Labels.find(labels, fitted.labels());
        return new Placing(axis, labels, origins, null, count);
    }

    /** The fitted positions. New data may label them in another order. */
    static Placing unchanged(Axis axis, NdArray fitted, @Nullable NdArray given) {
        int count = (int) fitted.get(0);
        List<String> labels = given == null ? List.of() : given.labels();
        boolean reordered = !labels.isEmpty() && !labels.equals(fitted.labels());
        if ((given != null && given.get(0) != count)
                || (reordered && !Set.copyOf(labels).equals(Set.copyOf(fitted.labels())))) {
            throw new DataException("the positions of " + axis + " must be those of the fit, which were "
                    + (fitted.labels().isEmpty() ? count + " without labels" : fitted.labels()));
        }
        return new Placing(
                axis,
                fitted.labels(),
                numbered(count, count),
                reordered ? Labels.find(fitted.labels(), labels) : null,
                count);
    }

    /** Positions past the fitted ones are new groups. */
    static Placing ofNumberedGroups(Axis axis, NdArray fitted, int given, List<NdArray> indices) {
        int count = Math.max(given, (int) fitted.get(0));
        for (NdArray index : indices) {
            if (!index.labels().isEmpty()) {
                throw new DataException(
                        "the fit knows " + axis + " by position alone, so it cannot match labels such as \""
                                + index.labels().get(0) + "\"");
            }
            count = Math.max(count, Indices.largest(index));
        }
        if (count > fitted.get(0) + MOST_NEW_GROUPS) {
            throw new DataException("position " + count + " is far past the " + (int) fitted.get(0)
                    + " that the fit has along " + axis + ". To use keys as they are, fit and predict with labels");
        }
        return new Placing(axis, List.of(), numbered(count, (int) fitted.get(0)), null, count);
    }

    /**
     * Only the groups that the new data mentions, so that the cost of a prediction does not grow with the fit. A series
     * needs all its fitted positions, and new ones follow them.
     */
    static Placing ofLabelledGroups(
            Axis axis, NdArray fitted, @Nullable NdArray size, List<NdArray> indices, boolean isSeries) {
        List<String> given = size == null ? List.of() : size.labels();
        Set<String> mentioned = new LinkedHashSet<>(given);
        for (NdArray index : indices) {
            BitSet used = new BitSet();
            for (int i = 0; i < index.length() && !index.labels().isEmpty(); i++) {
                if (index.get(i) >= 1) {
                    used.set((int) index.get(i) - 1);
                }
            }
            for (int code = used.nextSetBit(0); code >= 0; code = used.nextSetBit(code + 1)) {
                mentioned.add(index.labels().get(code));
            }
        }
        List<NdArray> sources = new ArrayList<>(indices);
        sources.addAll(size == null ? List.of() : List.of(size));
        List<String> labels =
                isSeries ? LabelOrder.extend(axis.name(), fitted.labels(), mentioned, sources) : List.copyOf(mentioned);
        return new Placing(
                axis,
                labels,
                Labels.find(labels, fitted.labels()),
                Labels.find(labels, given),
                given.isEmpty() ? -1 : given.size());
    }

    /** New data that lies along this axis at {@code position}, in this axis's order. */
    NdArray arrange(String name, NdArray value, int position) {
        if (sources == null) {
            return value;
        } else if (value.sizes().get(position) != sourceCount) {
            throw new DataException(name + " has " + value.sizes().get(position) + " positions along " + axis
                    + ". Give " + axis + " a label for each, so that they can be matched with the fit's");
        }
        return Positions.select(value, position, sources);
    }

    /** The first {@code known} positions are themselves. */
    static int[] numbered(int count, int known) {
        int[] origins = new int[count];
        for (int i = 0; i < count; i++) {
            origins[i] = i < known ? i : -1;
        }
        return origins;
    }
}
