package org.kemiri.internal.rows;

import java.util.Arrays;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Routine;

/**
 * Groups rows by their keys, and replaces each group's linear columns, with a column of ones before them, by the R of
 * their QR factorisation. That keeps every cross product, but not every digit of a residual that is far smaller
 * than its terms, so data with such a residual are left as they are.
 *
 * <p>The inputs are the keys, then the linear columns. The outputs are the same columns shortened, what became of the
 * ones, the weights, the new number of rows, and whether all this was worth doing.
 */
record MergeRows(int keys, int linear) implements Routine, Routine.Worker {
    /** Weighted rows cost more than plain ones, so at most this share of them may remain. */
    private static final double WORTHWHILE = 0.7;

    @Override
    public String name() {
        return "mergeRows";
    }

    @Override
    public Worker newWorker() {
        return this;
    }

    @Override
    public void forward(Operands operands) {
        int count = Math.max(operands.integer(0), 0);
        int columns = keys + linear;
        Buffer merged = operands.output(columns + 3);
        merged.allocate(1, 0);
        if (!isUsable(operands, count)) {
            return;
        }
        int[] next = new int[count];
        int[] sizes = new int[count];
        int rows = group(operands, next, sizes);
        if (rows > WORTHWHILE * count) {
            return;
        }
        for (int column = 0; column < columns + 2; column++) {
            operands.output(column).allocate(rows, 0);
        }
        for (int first = 0, row = 0; first < count; first++) {
            if (sizes[first] > 0 && !write(operands, first, sizes[first], next, row)) {
                return;
            }
            row += Math.min(sizes[first], linear + 1);
        }
        operands.output(columns + 2).allocate(1, rows);
        merged.allocate(1, 1);
    }

    /** A loop in a branch that is never taken has empty columns. */
    private boolean isUsable(Operands operands, int count) {
        for (int column = 0; column < keys + linear; column++) {
            Buffer input = operands.input(column);
            if (input.length < count) {
                return false;
            }
            for (int row = 0; column >= keys && row < count; row++) {
                if (!(Math.abs(input.reals[row]) < 1e140)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Chains the rows of each group from its first, which gets the group's size. Returns how many rows will remain. */
    private int group(Operands operands, int[] next, int[] sizes) {
        int[] table = new int[Integer.highestOneBit(Math.max(next.length, 1)) * 4];
        Arrays.fill(table, -1);
        int rows = 0;
        for (int row = 0; row < next.length && rows <= WORTHWHILE * next.length; row++) {
            int slot = hash(operands, row) & (table.length - 1);
            while (table[slot] >= 0 && !haveEqualKeys(operands, table[slot], row)) {
                slot = (slot + 1) & (table.length - 1);
            }
            if (table[slot] < 0) {
                table[slot] = row;
            }
            int first = table[slot];
            next[row] = next[first];
            next[first] = row;
            rows += ++sizes[first] <= linear + 1 ? 1 : 0;
        }
        return rows;
    }

    private int hash(Operands operands, int row) {
        long hash = 0;
        for (int key = 0; key < keys; key++) {
            hash = (hash ^ bits(operands, key, row)) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 32;
        }
        return (int) ((hash * 0x9E3779B97F4A7C15L) >>> 32);
    }

    private boolean haveEqualKeys(Operands operands, int row, int other) {
        for (int key = 0; key < keys; key++) {
            if (bits(operands, key, row) != bits(operands, key, other)) {
                return false;
            }
        }
        return true;
    }

    private static long bits(Operands operands, int column, int row) {
        return Double.doubleToLongBits(operands.input(column).get(row));
    }

    /** Writes one group from {@code start}, unless that would lose digits. */
    private boolean write(Operands operands, int first, int size, int[] next, int start) {
        int rows = Math.min(size, linear + 1);
        double[] weights = operands.output(keys + linear + 1).reals;
        for (int key = 0; key < keys; key++) {
            for (int row = start; row < start + rows; row++) {
                operands.output(key).set(row, operands.input(key).get(first));
            }
        }
        // No weight is 0, which would make NaN of a term that is minus infinity.
        Arrays.fill(weights, start, start + rows, 1);
        weights[start] += size - rows;
        if (linear == 0) {
            return true;
        }
        double[][] block = new double[linear + 1][size];
        Arrays.fill(block[0], 1);
        for (int column = 0; column < linear; column++) {
            for (int i = 0, row = first; i < size; i++, row = next[row]) {
                block[column + 1][i] = operands.input(keys + column).reals[row];
            }
        }
        double[][] shortened = size > rows ? TriangularFactor.of(block).orElse(null) : block;
        for (int column = 0; shortened != null && column <= linear; column++) {
            Buffer output = operands.output(keys + (column == 0 ? linear : column - 1));
            System.arraycopy(shortened[column], 0, output.reals, start, rows);
        }
        return shortened != null;
    }
}
