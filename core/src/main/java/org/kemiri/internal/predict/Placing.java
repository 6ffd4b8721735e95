package org.kemiri.internal.predict;

import java.util.ArrayList;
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
import org.kemiri.internal.data.TextColumns;

/**
 * The positions of one axis in a prediction.
 *
 * @param origins for each, the fitted position that it is, or -1 if it is new
 * @param sources for each, where new data along the axis has it, or -1; null if that data is already in order
 * @param sourceCount how many positions such data has; -1 if nothing says which they are
 */
record Placing(String axis, List<String> labels, int[] origins, int @Nullable [] sources, int sourceCount) {
    private static final int MOST_NEW_GROUPS = 100_000;

    /** Which of the fitted groups a prediction has, besides the new ones. */
    enum Keep {
        /** Only those that the new data mentions, so that the cost does not grow with the fit. */
        MENTIONED,
        ALL,
        /** All, and every step up to the last new one. */
        SERIES
    }

    /** Rows are new, unless both the fit and the new data name them. */
    static Placing ofRows(String axis, NdArray fitted, List<String> labels, int count) {
        int[] origins = labels.isEmpty() ? numbered(count, 0) : Labels.find(labels, fitted.labels());
        return new Placing(axis, labels, origins, null, count);
    }

    /** The fitted positions. New data may label them in another order. */
    static Placing unchanged(String axis, NdArray fitted, @Nullable NdArray given) {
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

    /**
     * Positions past the fitted ones are new groups.
     *
     * @param keys the positions for which new data along the axis is given; empty if it is given for the first so many
     */
    static Placing ofNumberedGroups(String axis, NdArray fitted, int given, List<String> keys, List<NdArray> indices) {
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
        List<String> numbers = new ArrayList<>();
        for (int i = 1; i <= count && !keys.isEmpty(); i++) {
            numbers.add(Integer.toString(i));
        }
        int[] sources = keys.isEmpty() ? null : Labels.find(numbers, keys);
        return new Placing(
                axis, List.of(), numbered(count, (int) fitted.get(0)), sources, keys.isEmpty() ? count : keys.size());
    }

    static Placing ofLabelledGroups(
            String axis, NdArray fitted, @Nullable NdArray size, List<NdArray> indices, Keep keep) {
        List<String> given = size == null ? List.of() : size.labels();
        Set<String> mentioned = new LinkedHashSet<>(given);
        for (NdArray index : indices) {
            mentioned.addAll(Positions.compact(index).labels());
        }
        List<String> labels = new ArrayList<>(mentioned);
        if (indices.stream().allMatch(index -> index.order().isEmpty())) {
            List<String> spelt = labels;
            TextColumns.checkNew(spelt, fitted.labels(), (label, fault) -> {
                throw new DataException("'" + spelt.get(label) + "' along " + axis + " " + fault);
            });
        }
        if (keep == Keep.SERIES) {
            List<NdArray> sources = new ArrayList<>(indices);
            sources.addAll(size == null ? List.of() : List.of(size));
            labels = LabelOrder.extend(axis, fitted.labels(), mentioned, sources);
        } else if (keep == Keep.ALL) {
            int[] places = Labels.find(labels, fitted.labels());
            List<String> all = new ArrayList<>(fitted.labels());
            for (int i = 0; i < places.length; i++) {
                if (places[i] < 0) {
                    all.add(labels.get(i));
                }
            }
            labels = all;
        }
        boolean inOrder = given.isEmpty()
                && keep == Keep.ALL
                && labels.size() == fitted.labels().size();
        return new Placing(
                axis,
                labels,
                Labels.find(labels, fitted.labels()),
                inOrder ? null : Labels.find(labels, given),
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

    /** The first new position, or -1. */
    int firstNew() {
        for (int i = 0; i < origins.length; i++) {
            if (origins[i] < 0) {
                return i;
            }
        }
        return -1;
    }

    String describe(int position) {
        return labels.isEmpty() ? "position " + (position + 1) : labels.get(position);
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
