package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.ModelException;
import org.kemiri.NdArray;
import org.kemiri.Values;
import org.kemiri.internal.data.LabelOrder;
import org.kemiri.internal.data.Positions;

/** Joins new data to what a fit remembers. It settles each axis's positions, and which fitted position each one is. */
final class NewData {
    private final Replay replay;
    private final Values memory;
    private final Values given;
    private final Map<Axis, Placing> placings = new HashMap<>();
    private final Map<Declaration, NdArray> values = new HashMap<>();

    /** @throws DataException if the data does not suit the fit */
    NewData(Replay replay, Values memory, Values given) {
        this.replay = replay;
        this.memory = memory;
        this.given = given;
        Roles roles = replay.roles;
        if (roles.tiesRows != null) {
            throw new ModelException(replay.graph.name + " cannot predict new rows: " + roles.tiesRows
                    + ". Fit with the new rows in the data instead");
        }
        boolean anyRows = roles.rows.isEmpty();
        for (Axis axis : replay.graph.axes) {
            if (roles.rows.contains(axis)) {
                int count = countRows(axis);
                anyRows |= count >= 0;
                placings.put(axis, Placing.ofRows(axis, fitted(axis), labels(axis), Math.max(count, 0)));
                requireLater(axis);
            } else if (!roles.groups.contains(axis)) {
                placings.put(axis, Placing.unchanged(axis, fitted(axis), size(axis)));
            }
        }
        if (!anyRows) {
            throw new DataException("cannot predict with " + replay.graph.name + ": the new data has nothing along "
                    + roles.rows + ". Give the rows' data, or just their number");
        }
        for (Axis axis : roles.groups) {
            placings.put(axis, placeGroups(axis));
        }
    }

    /** For each position of the axis, the fitted position that it is, or -1. */
    int[] origins(Axis axis) {
        return placing(axis).origins();
    }

    Values values() {
        Map<String, NdArray> all = new HashMap<>();
        for (Axis axis : replay.graph.axes) {
            if (!axis.isFixed()) {
                all.put(
                        axis.name(),
                        NdArray.of(origins(axis).length)
                                .withLabels(placing(axis).labels()));
            }
        }
        for (Declaration variable : replay.reading) {
            NdArray value = value(variable);
            if (value != null) {
                all.put(variable.name, value);
            }
        }
        return Values.of(all);
    }

    private void requireLater(Axis axis) {
        int[] origins = origins(axis);
        for (int i = 0; i < origins.length && replay.roles.ordered.contains(axis); i++) {
            if (origins[i] >= 0) {
                throw new DataException("a series goes on from the end of the fit, which already has " + axis + " = \""
                        + labels(axis).get(i) + "\". Give only later rows");
            }
        }
        if (replay.roles.ordered.contains(axis)) {
            LabelOrder.requireNext(axis.name(), fitted(axis).labels(), labels(axis));
        }
    }

    /** -1 if the new data does not say. */
    private int countRows(Axis axis) {
        NdArray size = axis.isFixed() ? fitted(axis) : size(axis);
        if (size != null) {
            return (int) size.get(0);
        }
        for (Declaration variable : replay.graph.statements) {
            NdArray value = variable.isInput() ? given.find(variable.name).orElse(null) : null;
            int position = variable.axes().indexOf(axis);
            if (value != null && position >= 0 && position < value.sizes().size()) {
                return value.sizes().get(position);
            }
        }
        return -1;
    }

    private Placing placeGroups(Axis axis) {
        NdArray fitted = fitted(axis);
        NdArray size = size(axis);
        List<NdArray> indices = new ArrayList<>();
        for (Declaration variable : replay.reading) {
            NdArray value = variable.range == axis ? value(variable) : null;
            if (value != null) {
                indices.add(value);
            }
        }
        if (fitted.labels().isEmpty() && fitted.get(0) > 0) {
            int count = size == null ? 0 : (int) size.get(0);
            for (Declaration variable : replay.reading) {
                NdArray value = given.find(variable.name).orElse(null);
                if (value != null
                        && variable.axes().indexOf(axis) == 0
                        && !value.sizes().isEmpty()) {
                    count = Math.max(count, value.sizes().get(0));
                }
            }
            return Placing.ofNumberedGroups(axis, fitted, count, indices);
        }
        return Placing.ofLabelledGroups(axis, fitted, size, indices, replay.roles.ordered.contains(axis));
    }

    /** Null if neither the new data nor the fit has it. */
    private @Nullable NdArray value(Declaration variable) {
        NdArray value = values.get(variable);
        if (value == null) {
            value = merge(variable);
            if (value != null) {
                values.put(variable, value);
            }
        }
        return value;
    }

    private @Nullable NdArray merge(Declaration variable) {
        NdArray fresh = given.find(variable.name)
                .map(value -> labelled(variable, value, true))
                .orElse(null);
        NdArray old = memory.find(variable.name)
                .map(value -> labelled(variable, value, false))
                .orElse(null);
        List<Axis> axes = variable.axes();
        if (fresh != null && fresh.sizes().size() != axes.size()) {
            return fresh;
        }
        List<Integer> sizes = new ArrayList<>();
        for (int axis = 0; axis < axes.size(); axis++) {
            Placing placing = placing(axes.get(axis));
            sizes.add(placing.origins().length);
            old = old == null ? null : Positions.select(old, axis, placing.origins());
            fresh = fresh == null ? null : placing.arrange(variable.name, fresh, axis);
        }
        boolean optional = replay.optional.contains(variable);
        if (fresh == null && old == null && optional) {
            double[] gaps = new double[Positions.product(sizes)];
            Arrays.fill(gaps, Double.NaN);
            return NdArray.of(sizes, gaps, false);
        } else if (old == null
                || (fresh != null
                        && !(replay.roles.isOpen(variable) && fresh.sizes().equals(sizes)))) {
            return fresh;
        }
        NdArray merged = fresh == null ? old : Positions.fillGaps(fresh, old);
        for (int i = 0; i < merged.length() && !optional && !variable.allowsMissing(); i++) {
            if (Double.isNaN(merged.get(i))) {
                List<String> labels = placing(axes.get(0)).labels();
                int group = i % sizes.get(0);
                throw new DataException("cannot predict with " + replay.graph.name + ": " + variable.name + " ("
                        + variable.where + ") is needed for "
                        + (labels.isEmpty() ? "position " + (group + 1) : labels.get(group))
                        + ", which the fit never saw. Give it in the new data");
            }
        }
        return merged;
    }

    /** An index into a labelled axis as labels, even if it came as positions. */
    private NdArray labelled(Declaration variable, NdArray value, boolean isNew) {
        Axis range = variable.range;
        if (range == null || !value.labels().isEmpty()) {
            return value;
        }
        List<String> labels = isNew && !labels(range).isEmpty()
                ? labels(range)
                : fitted(range).labels();
        for (int i = 0; i < value.length() && !labels.isEmpty(); i++) {
            if (value.get(i) < 1 || value.get(i) > labels.size() || value.get(i) % 1 > 0) {
                throw new DataException(variable.name + "[" + (i + 1) + "] is not a position among the " + labels.size()
                        + " labels of " + range + ". Give the labels themselves");
            }
        }
        return value.withLabels(labels);
    }

    private NdArray fitted(Axis axis) {
        return axis.isFixed() ? NdArray.of(Integer.parseInt(axis.spelling())) : memory.get(axis.name());
    }

    private @Nullable NdArray size(Axis axis) {
        NdArray size = axis.isFixed() ? null : given.find(axis.name()).orElse(null);
        if (size != null && !(size.sizes().isEmpty() && size.get(0) >= 0 && size.get(0) == (int) size.get(0))) {
            throw new DataException("the size " + axis + " must be one integer, at least 0, but is " + size);
        }
        return size;
    }

    private List<String> labels(Axis axis) {
        NdArray size = size(axis);
        return size == null ? List.of() : size.labels();
    }

    private Placing placing(Axis axis) {
        return Objects.requireNonNull(placings.get(axis));
    }
}
