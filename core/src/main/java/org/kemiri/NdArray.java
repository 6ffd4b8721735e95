package org.kemiri;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.util.internal.NaturalOrder;

/**
 * An immutable array of numbers of any rank; a scalar has rank 0. In flat order the first index runs fastest. NaN marks
 * a missing value. Positions are held as files hold them, counted from 1.
 */
public final class NdArray {
    private final List<Integer> sizes;
    private final double[] elements;
    private final boolean integer;
    private final List<String> labels;
    private final List<String> order;
    private final boolean givenFromZero;

    private NdArray(List<Integer> sizes, double[] elements, boolean integer) {
        this(sizes, elements, integer, List.of(), false);
    }

    /** Keeps {@code elements} without copying them. */
    NdArray(List<Integer> sizes, double[] elements, boolean integer, List<String> labels, boolean givenFromZero) {
        this(sizes, elements, integer, labels, List.of(), givenFromZero);
    }

    private NdArray(
            List<Integer> sizes,
            double[] elements,
            boolean integer,
            List<String> labels,
            List<String> order,
            boolean givenFromZero) {
        this.order = List.copyOf(order);
        this.labels = List.copyOf(labels);
        this.givenFromZero = givenFromZero;
        this.sizes = List.copyOf(sizes);
        this.elements = elements;
        this.integer = integer;
    }

    /** @param integer whether the numbers were given as integers */
    public static NdArray of(List<Integer> sizes, double[] elements, boolean integer) {
        long length = 1;
        for (int size : sizes) {
            length *= size;
        }
        if (length != elements.length) {
            throw new IllegalArgumentException(elements.length + " numbers do not fill an array of sizes " + sizes);
        }
        return new NdArray(sizes, elements.clone(), integer);
    }

    /** A real scalar. */
    public static NdArray of(double value) {
        return new NdArray(List.of(), new double[] {value}, false);
    }

    /** An integer scalar. */
    public static NdArray of(int value) {
        return new NdArray(List.of(), new double[] {value}, true);
    }

    /** A copy of a vector. */
    public static NdArray of(double[] values) {
        return of(List.of(values.length), values, false);
    }

    /** A copy of an array of integers. */
    public static NdArray of(int[] values) {
        double[] elements = new double[values.length];
        Arrays.setAll(elements, i -> values[i]);
        return new NdArray(List.of(values.length), elements, true);
    }

    /** A matrix, from its rows. */
    public static NdArray of(double[][] rows) {
        int columns = rows.length == 0 ? 0 : rows[0].length;
        double[] elements = new double[Math.multiplyExact(rows.length, columns)];
        for (int row = 0; row < rows.length; row++) {
            if (rows[row].length != columns) {
                throw new DataException(
                        "row " + row + " has " + rows[row].length + " values, but row 0 has " + columns);
            }
            for (int column = 0; column < columns; column++) {
                elements[row + column * rows.length] = rows[row][column];
            }
        }
        return new NdArray(List.of(rows.length, columns), elements, false);
    }

    /**
     * Text as positions among its distinct values. Those are sorted, with runs of digits as numbers, so the order of the rows changes nothing.
     */
    public static NdArray ofLabels(@Nullable String[] text) {
        Map<String, int[]> positions = new HashMap<>();
        int[][] cells = new int[text.length][];
        for (int i = 0; i < text.length; i++) {
            if (text[i] != null && (cells[i] = positions.get(text[i])) == null) {
                positions.put(text[i], cells[i] = new int[1]);
            }
        }
        String[] labels = positions.keySet().toArray(new String[0]);
        Arrays.sort(labels, NaturalOrder.ORDER);
        for (Map.Entry<String, int[]> entry : positions.entrySet()) {
            entry.getValue()[0] = Arrays.binarySearch(labels, entry.getKey(), NaturalOrder.ORDER) + 1;
        }
        double[] elements = new double[text.length];
        for (int i = 0; i < text.length; i++) {
            elements[i] = cells[i] == null ? Double.NaN : cells[i][0];
        }
        return new NdArray(List.of(text.length), elements, true, List.of(labels), false);
    }

    /** The size of a dim whose positions have these labels. */
    public static NdArray sizeOf(List<String> labels) {
        Set<String> seen = new HashSet<>();
        for (String label : labels) {
            if (!seen.add(label)) {
                throw new DataException("the label \"" + label + "\" is given to two positions");
            }
        }
        return of(labels.size()).withLabels(labels, labels);
    }

    /** The same numbers, read as positions among {@code newLabels}. */
    public NdArray withLabels(List<String> newLabels) {
        return new NdArray(sizes, elements, integer, newLabels, givenFromZero);
    }

    /** As {@link #withLabels(List)}, where the labels have an {@link #order}. */
    public NdArray withLabels(List<String> newLabels, List<String> newOrder) {
        return new NdArray(sizes, elements, integer, newLabels, newOrder, givenFromZero);
    }

    /** Every label that could occur, in the order that the user or an enum gave; empty if none did. */
    public List<String> order() {
        return order;
    }

    /** For positions or a size, what the positions 1, 2, ... are called; otherwise empty. */
    public List<String> labels() {
        return labels;
    }

    /** Whether these are positions that were given counted from 0, so that messages should count the same way. */
    public boolean wasGivenFromZero() {
        return givenFromZero;
    }

    /** The size along each axis; empty for a scalar. */
    public List<Integer> sizes() {
        return sizes;
    }

    /** The number of elements. */
    public int length() {
        return elements.length;
    }

    /** Whether the numbers were given as integers. */
    public boolean isInteger() {
        return integer;
    }

    /** An element, in flat order. */
    public double get(int element) {
        return elements[element];
    }

    /** A copy of the elements, in flat order. */
    public double[] toDoubles() {
        return elements.clone();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof NdArray that
                && integer == that.integer
                && sizes.equals(that.sizes)
                && labels.equals(that.labels)
                && Arrays.equals(elements, that.elements);
    }

    @Override
    public int hashCode() {
        return 31 * sizes.hashCode() + Arrays.hashCode(elements);
    }

    @Override
    public String toString() {
        return sizes.isEmpty() ? Double.toString(elements[0]) : Arrays.toString(elements);
    }
}
