package org.kemiri.internal.rows;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Routine;

/**
 * Lays out the entries of a sparse matrix of data for {@link SparseProduct}: once by rows, and once by columns. A row is cut
 * into pieces of at most {@link #LONGEST} entries, and pieces of one length lie together, so no loop depends on a row's length.
 *
 * <p>The integers are the number of entries, and whether they have values other than 1. The inputs are their rows, columns
 * and values. The outputs are whether there are enough to pack, the height, then the places and the values for each
 * direction. The places start with where the pieces of each length end. Each piece is its row, then its
 * columns, each at the same position as its value.
 */
enum PackEntries implements Routine, Routine.Worker {
    INSTANCE;

    static final int LONGEST = 4;

    private static final int LEAST_ENTRIES = 256;

    @Override
    public Worker newWorker() {
        return this;
    }

    @Override
    public void forward(Operands operands) {
        int count = operands.integer(0);
        operands.output(0).allocate(1, count >= LEAST_ENTRIES ? 1 : 0);
        if (count < LEAST_ENTRIES) {
            return;
        }
        int[] rows = operands.input(0).ints;
        int[] columns = operands.input(1).ints;
        IntToDoubleFunction value = operands.integer(1) == 0 ? entry -> 1 : operands.input(2)::get;
        operands.output(1).allocate(1, pack(count, rows, columns, value, operands.output(2), operands.output(3)));
        // An infinite value passes no derivative back, as under the careful chain rule.
        IntToDoubleFunction finite =
                entry -> Double.isInfinite(value.applyAsDouble(entry)) ? 0 : value.applyAsDouble(entry);
        pack(count, columns, rows, finite, operands.output(4), operands.output(5));
    }

    /** Returns the height. */
    private static int pack(
            int count, int[] rows, int[] columns, IntToDoubleFunction value, Buffer places, Buffer values) {
        int height = Arrays.stream(rows, 0, count).max().orElseThrow() + 1;
        int[] left = new int[height];
        int[] first = new int[height];
        int[] next = new int[count];
        for (int entry = count - 1; entry >= 0; entry--) {
            next[entry] = first[rows[entry]];
            first[rows[entry]] = entry;
            left[rows[entry]]++;
        }
        int pieces = Arrays.stream(left)
                .map(length -> (length + LONGEST - 1) / LONGEST)
                .sum();
        int[] ints = places.resize(LONGEST + pieces + count).ints;
        double[] reals = values.resize(places.length).reals;
        for (int length = LONGEST, at = LONGEST; length > 0; length--) {
            // Rows take turns, since each addition to one element must wait for the one before.
            int[] waiting = IntStream.range(0, height).toArray();
            for (int size = height, kept = 0; size > 0; size = kept, kept = 0) {
                for (int i = 0; i < size; i++) {
                    int row = waiting[i];
                    if (left[row] >= length) {
                        left[row] -= length;
                        waiting[kept++] = row;
                        ints[at++] = row;
                        for (int k = 0; k < length; k++, first[row] = next[first[row]]) {
                            ints[at] = columns[first[row]];
                            reals[at++] = value.applyAsDouble(first[row]);
                        }
                    }
                }
            }
            ints[LONGEST - length] = at;
        }
        return height;
    }
}
