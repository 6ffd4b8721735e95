package org.kemiri;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An immutable map from variable to value: data, a simulated truth or a single draw. Arrays are copied in. */
public final class Values {
    private static final Values EMPTY = new Values(Map.of());

    private final Map<String, NdArray> byName;

    private Values(Map<String, NdArray> byName) {
        this.byName = Collections.unmodifiableMap(byName);
    }

    /** No values, to add to with {@code with}. */
    public static Values empty() {
        return EMPTY;
    }

    public static Values of(Map<String, NdArray> byName) {
        return new Values(new LinkedHashMap<>(byName));
    }

    /** A copy in which {@code name} has this value, in place of any that it had. Each {@code with} works so. */
    public Values with(String name, NdArray value) {
        return withAll(new Values(Map.of(name, value)));
    }

    public Values with(String name, int value) {
        return with(name, NdArray.of(value));
    }

    public Values with(String name, double value) {
        return with(name, NdArray.of(value));
    }

    public Values with(String name, double[] values) {
        return with(name, NdArray.of(values));
    }

    public Values with(String name, int[] values) {
        return with(name, NdArray.of(values));
    }

    public Values with(Dim dim, int size) {
        return with(dim.name(), size);
    }

    /** Gives a dim its size, and its positions their labels. Data along the dim must be in this order. */
    public Values with(Dim dim, String... labels) {
        return with(dim.name(), NdArray.sizeOf(List.of(labels)));
    }

    public Values with(Real handle, double value) {
        return with(handle.name(), NdArray.of(value));
    }

    public Values with(Vec handle, double... values) {
        return with(handle.name(), NdArray.of(values));
    }

    /** @param rows the rows of the matrix, all of one length */
    public Values with(Mat handle, double[][] rows) {
        try {
            return with(handle.name(), NdArray.of(rows));
        } catch (DataException ragged) {
            throw new DataException(handle + ": " + ragged.getMessage(), ragged);
        }
    }

    public Values with(Ints handle, int... values) {
        return with(handle.name(), NdArray.of(values));
    }

    /** @param positions counted from 0 */
    public Values with(Index handle, int... positions) {
        double[] elements = new double[positions.length];
        for (int i = 0; i < positions.length; i++) {
            elements[i] = positions[i] + 1.0;
        }
        return with(handle.name(), new NdArray(List.of(positions.length), elements, true, List.of(), true));
    }

    /** Each distinct text is one position of the dim that the index points into. */
    public Values with(Index handle, String... labels) {
        return with(handle.name(), NdArray.ofLabels(labels));
    }

    /**
     * Puts the labels of a variable in order, as {@link Table#withOrder} does.
     *
     * @throws DataException if there is no such value, or it has a label that is not listed
     */
    public Values withOrder(String name, String... labels) {
        List<String> order = NdArray.sizeOf(List.of(labels)).labels();
        return with(name, Implementation.ENGINE.inOrder(name, get(name), order, row -> "element " + (row + 1)));
    }

    /** A copy that lacks {@code name}. */
    public Values without(String name) {
        Map<String, NdArray> rest = new LinkedHashMap<>(byName);
        rest.remove(name);
        return new Values(rest);
    }

    /** These values and {@code others}, which win where both have a name. */
    public Values withAll(Values others) {
        Map<String, NdArray> merged = new LinkedHashMap<>(byName);
        merged.putAll(others.byName);
        return new Values(merged);
    }

    public Set<String> names() {
        return byName.keySet();
    }

    /** Like {@link #get(String)}, but empty if there is no such value. */
    public Optional<NdArray> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** @throws DataException if there is no such value */
    public NdArray get(String name) {
        return find(name).orElseThrow(() -> new DataException("there is no value named " + name + " among " + names()));
    }

    /** The dim's size. */
    public int get(Dim dim) {
        return (int) get(dim.name(), 0).get(0);
    }

    public double get(Real handle) {
        return get(handle.name(), 0).get(0);
    }

    /** A copy of the elements. */
    public double[] get(Vec handle) {
        return get(handle.name(), 1).toDoubles();
    }

    /** The rows of a matrix. */
    public double[][] get(Mat handle) {
        NdArray value = get(handle.name(), 2);
        double[][] rows = new double[value.sizes().get(0)][value.sizes().get(1)];
        for (int element = 0; element < value.length(); element++) {
            rows[element % rows.length][element / rows.length] = value.get(element);
        }
        return rows;
    }

    /** A copy of the elements. */
    public int[] get(Ints handle) {
        return integers(handle.name(), 0);
    }

    /** Positions, counted from 0. */
    public int[] get(Index handle) {
        return integers(handle.name(), 1);
    }

    private int[] integers(String name, int base) {
        NdArray value = get(name, 1);
        int[] integers = new int[value.length()];
        for (int i = 0; i < integers.length; i++) {
            if (value.get(i) != (int) value.get(i)) {
                throw new DataException(name + "[" + (i + 1) + "] = " + value.get(i) + " is not an integer");
            }
            integers[i] = (int) value.get(i) - base;
        }
        return integers;
    }

    private NdArray get(String name, int rank) {
        NdArray value = get(name);
        if (value.sizes().size() != rank) {
            throw new DataException(
                    name + " has sizes " + value.sizes() + ", but was asked for with " + rank + " axes");
        }
        return value;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Values that && byName.equals(that.byName);
    }

    @Override
    public int hashCode() {
        return byName.hashCode();
    }

    @Override
    public String toString() {
        return byName.toString();
    }
}
