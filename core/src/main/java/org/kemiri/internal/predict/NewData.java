package org.kemiri.internal.predict;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.ModelException;
import org.kemiri.NdArray;
import org.kemiri.Values;
import org.kemiri.internal.data.Keys;
import org.kemiri.internal.data.LabelOrder;
import org.kemiri.internal.data.Labels;
import org.kemiri.internal.data.Positions;
import org.kemiri.internal.fitted.Digests;

/**
 * Joins new data to what a fit remembers. It settles each axis's positions, and which fitted position each one is. Along
 * rows that the new data gives, nothing is taken from the fit.
 */
public final class NewData {
    private final AxisRoles roles;
    private final Values fitted;
    private final Values given;
    private final Map<String, Placing> placings = new HashMap<>();
    private final Set<String> replaced = new HashSet<>();
    private final Set<String> changed = new HashSet<>();
    private final Map<String, Optional<NdArray>> merged = new HashMap<>();

    /** For data along groups, the first group for which it is not known. */
    private final Map<String, String> gaps = new HashMap<>();

    /**
     * @param isStrict whether a group that the fit never saw is an error
     * @throws DataException if the data does not suit the fit
     */
    public NewData(String model, AxisRoles roles, Values fitted, Values given, boolean isStrict) {
        this.roles = roles;
        this.fitted = fitted;
        this.given = roles.withFixedSizes(given);
        AxisRoles.Named named = roles.named();
        if (named != null && named.tie() != null) {
            throw new ModelException(
                    model + " cannot predict new rows: " + named.tie() + ". Fit with the new rows in the data instead");
        }
        for (String axis : roles.sizes()) {
            if (roles.rows().contains(axis)) {
                placings.put(axis, placeRows(axis));
            } else if (!roles.groups().contains(axis)) {
                placings.put(axis, Placing.unchanged(axis, fitted(axis), size(axis)));
            }
        }
        if (named != null && replaced.isEmpty() && !roles.rows().isEmpty()) {
            throw new DataException("cannot predict with " + model + ": the new data has nothing along " + roles.rows()
                    + ". Give the rows' data, or just their number");
        }
        for (String axis : roles.groups()) {
            Placing placing = placeGroups(axis);
            placings.put(axis, placing);
            if (placing.firstNew() >= 0 && isStrict) {
                throw new DataException("the fit never saw " + placing.describe(placing.firstNew()) + " along " + axis
                        + (placing.labels().isEmpty()
                                ? ""
                                : ". It knows " + Labels.abridge(fitted(axis).labels())));
            } else if (!Arrays.equals(placing.origins(), identity(axis))) {
                changed.add(axis);
            }
        }
    }

    /** The axes of rows that the new data gives, even if they are the fitted ones. */
    public Set<String> replaced() {
        return replaced;
    }

    /** The axes whose positions are not those of the fit. */
    public Set<String> changed() {
        return changed;
    }

    /** For each position of the axis, the fitted position that it is, or -1. Null if the size is no axis. */
    public int @Nullable [] origins(String size) {
        Placing placing = placings.get(size);
        return placing == null ? null : placing.origins();
    }

    /** The first position of the axis that the fit never saw, in words; null if there is none. */
    public @Nullable String firstNew(String size) {
        Placing placing = placings.get(size);
        return placing == null || placing.firstNew() < 0 ? null : placing.describe(placing.firstNew());
    }

    /** For an input that is absent from {@link #values} only for want of one group's value, that group. */
    public @Nullable String gapIn(String input) {
        return gaps.get(input);
    }

    /** The sizes, and each input that is known. */
    public Values values() {
        Map<String, NdArray> all = new LinkedHashMap<>();
        for (Input input : roles.inputs()) {
            Placing placing = placings.get(input.name());
            NdArray value = placing == null
                    ? value(input)
                    : NdArray.of(placing.origins().length).withLabels(placing.labels());
            if (value != null) {
                all.put(input.name(), value);
            }
        }
        return Values.of(all);
    }

    private Placing placeRows(String axis) {
        NdArray size = size(axis);
        int count = size == null ? -1 : (int) size.get(0);
        boolean isSame = true;
        boolean hasData = false;
        for (Input input : roles.inputs()) {
            NdArray value = given.find(input.name()).orElse(null);
            int position = input.sizes().indexOf(axis);
            if (value != null && position >= 0 && position < value.sizes().size()) {
                count = count < 0 ? value.sizes().get(position) : count;
                isSame &= roles.named() == null
                        && fitted.find(Digests.nameOf(input))
                                .filter(old -> old.equals(Digests.of(value)))
                                .isPresent();
                hasData = true;
            }
        }
        boolean isNamed = roles.named() != null;
        if (count >= 0) {
            replaced.add(axis);
        }
        if (!isNamed && (count < 0 || (hasData && isSame && labels(axis).isEmpty()))) {
            return Placing.unchanged(axis, fitted(axis), size);
        }
        changed.add(axis);
        Placing placing = Placing.ofRows(axis, fitted(axis), labels(axis), Math.max(count, 0));
        if (isNamed && roles.isSeries(axis)) {
            requireLater(placing);
        }
        return placing;
    }

    private void requireLater(Placing series) {
        for (int i = 0; i < series.origins().length; i++) {
            if (series.origins()[i] >= 0) {
                throw new DataException("a series goes on from the end of the fit, which already has " + series.axis()
                        + " = \"" + series.labels().get(i) + "\". Give only later rows");
            }
        }
        LabelOrder.requireNext(series.axis(), fitted(series.axis()).labels(), series.labels());
    }

    private Placing placeGroups(String axis) {
        NdArray known = fitted(axis);
        NdArray size = size(axis);
        List<NdArray> indices = new ArrayList<>();
        for (Input input : roles.inputs()) {
            NdArray value = axis.equals(input.range()) && isPlaced(input) ? value(input) : null;
            if (value != null) {
                indices.add(value);
            }
        }
        if (!known.labels().isEmpty() || known.get(0) == 0) {
            Placing.Keep keep = roles.isSeries(axis)
                    ? Placing.Keep.SERIES
                    : roles.named() != null ? Placing.Keep.MENTIONED : Placing.Keep.ALL;
            return Placing.ofLabelledGroups(axis, known, size, indices, keep);
        }
        List<String> keys = labels(axis);
        int count = size == null ? 0 : (int) size.get(0);
        for (Input input : roles.inputs()) {
            NdArray value = given.find(input.name()).orElse(null);
            if (value != null
                    && input.sizes().indexOf(axis) == 0
                    && !value.sizes().isEmpty()) {
                count = Math.max(count, value.sizes().get(0));
            }
        }
        return Placing.ofNumberedGroups(axis, known, count, keys, indices);
    }

    private boolean isPlaced(Input input) {
        return input.sizes().stream()
                .allMatch(size -> placings.containsKey(size) || !roles.sizes().contains(size));
    }

    /** Null if neither the new data nor the fit has all of it. */
    private @Nullable NdArray value(Input input) {
        Optional<NdArray> value = merged.get(input.name());
        if (value == null) {
            value = Optional.ofNullable(merge(input));
            merged.put(input.name(), value);
        }
        return value.orElse(null);
    }

    private @Nullable NdArray merge(Input input) {
        NdArray fresh = given.find(input.name())
                .map(value -> labelled(input, value, true))
                .orElse(null);
        NdArray old = fitted.find(input.name())
                .map(value -> labelled(input, value, false))
                .orElse(null);
        if (fresh != null && fresh.sizes().size() != input.rank()) {
            return fresh;
        }
        String moved = null;
        for (int axis = 0; axis < input.rank(); axis++) {
            String size = input.sizes().get(axis);
            Placing placing = placings.get(size);
            if (replaced.stream().anyMatch(rows -> mentions(size, rows))) {
                old = null;
            } else if (placing != null) {
                old = old == null || old.length() == 0 ? old : Positions.select(old, axis, placing.origins());
                fresh = fresh == null ? null : placing.arrange(input.name(), fresh, axis);
                moved = moved == null && roles.groups().contains(size) ? size : moved;
            }
        }
        NdArray value = fresh == null
                ? old
                : old != null && moved != null && fresh.sizes().equals(old.sizes())
                        ? Positions.fillGaps(fresh, old)
                        : fresh;
        return value == null || moved == null || input.allowsMissing() ? value : whole(input, value, moved);
    }

    /** Null if the value has a gap at a new group. */
    private @Nullable NdArray whole(Input input, NdArray value, String axis) {
        Placing placing = Objects.requireNonNull(placings.get(axis));
        int position = input.sizes().indexOf(axis);
        int stride = Positions.product(value.sizes().subList(0, position));
        for (int i = 0; i < value.length() && value.sizes().get(position) == placing.origins().length; i++) {
            int group = i / stride % placing.origins().length;
            if (Double.isNaN(value.get(i)) && placing.origins()[group] < 0) {
                gaps.put(input.name(), placing.describe(group));
                return null;
            }
        }
        return value;
    }

    private static boolean mentions(String spelling, String axis) {
        return Arrays.asList(spelling.split("\\W+")).contains(axis);
    }

    /** An index as the fit has it: labels if its range has any, even if it came as positions, and else positions. */
    private NdArray labelled(Input input, NdArray value, boolean isNew) {
        String range = input.range();
        if (range == null || !roles.sizes().contains(range) || input.rank() == 0) {
            return value;
        } else if (!value.labels().isEmpty()) {
            boolean isNumbered =
                    fitted(range).labels().isEmpty() && fitted(range).get(0) > 0;
            return isNumbered && Keys.couldBePositions(value) ? Keys.asPositions(value) : value;
        }
        List<String> labels = isNew && !labels(range).isEmpty()
                ? labels(range)
                : fitted(range).labels();
        for (int i = 0; i < value.length() && !labels.isEmpty(); i++) {
            if (value.get(i) < 1 || value.get(i) > labels.size() || value.get(i) % 1 > 0) {
                throw new DataException(input.name() + "[" + (i + 1) + "] is not a position among the " + labels.size()
                        + " labels of " + range + ". Give the labels themselves");
            }
        }
        return value.withLabels(labels);
    }

    private int[] identity(String axis) {
        int count = (int) fitted(axis).get(0);
        return Placing.numbered(count, count);
    }

    /** A size that the fitted model had not is whatever the new data says. */
    private NdArray fitted(String axis) {
        if (Character.isDigit(axis.charAt(0))) {
            return NdArray.of(Integer.parseInt(axis));
        }
        return fitted.find(axis).or(() -> given.find(axis)).orElse(NdArray.of(0));
    }

    private @Nullable NdArray size(String axis) {
        NdArray size = given.find(axis).orElse(null);
        if (size != null && !(size.sizes().isEmpty() && size.get(0) >= 0 && size.get(0) == (int) size.get(0))) {
            throw new DataException("the size " + axis + " must be one integer, at least 0, but is " + size);
        }
        return size;
    }

    private List<String> labels(String axis) {
        NdArray size = size(axis);
        return size == null ? List.of() : size.labels();
    }
}
