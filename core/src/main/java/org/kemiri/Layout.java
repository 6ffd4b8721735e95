package org.kemiri;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.kemiri.util.internal.Printable;

/** The variables of a draw, and where each lies in a row of numbers. Immutable. */
public final class Layout {
    /** How a variable comes by its value. */
    public enum Role {
        PARAMETER,
        /** A function of the parameters and the data. */
        TRANSFORMED,
        /** Computed for each kept draw, perhaps with random numbers. */
        GENERATED
    }

    /** One variable. Its elements lie together from {@code offset}, the first index running fastest. */
    public record Entry(String name, Role role, boolean integer, List<Integer> sizes, int offset) {
        public Entry {
            sizes = List.copyOf(sizes);
        }

        /** The number of elements. */
        public int length() {
            int length = 1;
            for (int size : sizes) {
                length = Math.multiplyExact(length, size);
            }
            return length;
        }

        /** The printed name of an element, counted from 1, as in {@code theta[2,1]}. */
        public String elementName(int element) {
            return elementName(element, List.of());
        }

        private String elementName(int element, List<List<String>> labels) {
            StringJoiner indices = new StringJoiner(",", name + "[", "]").setEmptyValue(name);
            int rest = element;
            for (int axis = 0; axis < sizes.size(); axis++) {
                List<String> known = labels.isEmpty() ? List.of() : labels.get(axis);
                int position = rest % sizes.get(axis);
                indices.add(known.isEmpty() ? Integer.toString(position + 1) : Printable.line(known.get(position)));
                rest /= sizes.get(axis);
            }
            return indices.toString();
        }

        /** A copy of this variable's part of {@code row}. */
        public NdArray read(double[] row) {
            return NdArray.of(sizes, Arrays.copyOfRange(row, offset, offset + length()), integer);
        }
    }

    /** Lays variables out one after another. */
    public static final class Builder {
        private final Map<String, Entry> entries = new LinkedHashMap<>();
        private final Map<String, List<List<String>>> labels = new HashMap<>();
        private final Map<String, Integer> tupleRanks = new HashMap<>();
        private int width;

        /** Puts a variable after the last. Its name must be new. */
        public Builder add(String name, Role role, boolean integer, List<Integer> sizes) {
            Entry entry = new Entry(name, role, integer, sizes, width);
            if (entries.putIfAbsent(name, entry) != null) {
                throw new IllegalArgumentException("two variables are named " + name);
            }
            if (entry.length() > Integer.MAX_VALUE - width) {
                throw new DataException("with " + name + ", a draw has more than " + Integer.MAX_VALUE + " numbers");
            }
            width += entry.length();
            return this;
        }

        /** Names the positions along each axis of a variable. An axis without labels has an empty list. */
        public Builder label(String name, List<List<String>> byAxis) {
            labels.put(name, List.copyOf(byAxis));
            return this;
        }

        /** Notes that the tuple {@code name}, whose slots are {@code name.1} and so on, is an array of this rank. */
        public Builder tuple(String name, int rank) {
            tupleRanks.put(name, rank);
            return this;
        }

        public Layout build() {
            return new Layout(this);
        }
    }

    private final Map<String, Entry> byName;
    private final List<Entry> entries;
    private final Map<String, List<List<String>>> labels;
    private final Map<String, Integer> tupleRanks;
    private final int width;

    private Layout(Builder builder) {
        labels = Map.copyOf(builder.labels);
        tupleRanks = Map.copyOf(builder.tupleRanks);
        byName = Map.copyOf(builder.entries);
        entries = List.copyOf(builder.entries.values());
        width = builder.width;
    }

    /** The variables, in the order in which they lie in a row. */
    public List<Entry> entries() {
        return entries;
    }

    /** The variable with this name, which has no indices. */
    public Optional<Entry> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** What the positions along one axis of a variable are called; empty if they have only numbers. */
    public List<String> labels(String name, int axis) {
        List<List<String>> byAxis = labels.get(name);
        return byAxis == null ? List.of() : byAxis.get(axis);
    }

    /** How many array axes a tuple such as {@code t} or {@code t.2} has of its own. Its slots' sizes include them. */
    public int tupleRank(String name) {
        return tupleRanks.getOrDefault(name, 0);
    }

    /** Like {@link Entry#elementName}, but with labels where there are any, as in {@code effect[paris]}. */
    public String labelledName(Entry entry, int element) {
        return entry.elementName(element, labels.getOrDefault(entry.name(), List.of()));
    }

    /** The length of a row. */
    public int width() {
        return width;
    }

    /** The printed name of each element of a row. */
    public List<String> columnNames() {
        List<String> names = new ArrayList<>(width);
        for (Entry entry : entries) {
            for (int element = 0, length = entry.length(); element < length; element++) {
                names.add(entry.elementName(element));
            }
        }
        return names;
    }

    /** A copy of {@code row}, by name. */
    public Values values(double[] row) {
        Map<String, NdArray> values = new LinkedHashMap<>();
        for (Entry entry : entries) {
            values.put(entry.name(), entry.read(row));
        }
        return Values.of(values);
    }
}
