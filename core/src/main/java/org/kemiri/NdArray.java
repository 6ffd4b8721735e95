package org.kemiri;

import java.util.Arrays;
import java.util.List;

/** An immutable array of numbers of any rank; a scalar has rank 0. In flat order the first index runs fastest. */
public final class NdArray {
    private final List<Integer> sizes;
    private final double[] elements;
    private final boolean integer;

    private NdArray(List<Integer> sizes, double[] elements, boolean integer) {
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

    public static NdArray of(double value) {
        return new NdArray(List.of(), new double[] {value}, false);
    }

    public static NdArray of(int value) {
        return new NdArray(List.of(), new double[] {value}, true);
    }

    public static NdArray of(double[] values) {
        return of(List.of(values.length), values, false);
    }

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

    public List<Integer> sizes() {
        return sizes;
    }

    public int length() {
        return elements.length;
    }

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
