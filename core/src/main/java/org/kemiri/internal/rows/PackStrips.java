package org.kemiri.internal.rows;

import static org.kemiri.internal.simd.PanelKernels.STRIP;

import java.util.Arrays;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Routine;

/**
 * Lays out a matrix of data for {@link StripProduct}, in the order in which that reads it. Within a strip of rows, a column
 * that does not vary is one number: so are most strips of a spline's basis, of a change point, and of sorted groups.
 *
 * <p>The integers are the rows, the columns in each input, the number of inputs, and the fewest rows that are worth
 * packing. The first output says whether there are that many; otherwise the rest stay empty. They are the values, each strip's
 * record, and, if a value is not finite, the values with 0 in its place: it passes no derivative back, as under the careful
 * chain rule.
 */
enum PackStrips implements Routine, Routine.Worker {
    INSTANCE;

    // A record says where the strip's values start and how many of its columns vary. Their numbers follow. After their
    // values comes a constant for every column, which is 0 for those, unless all vary.
    static final int HEADER = 2;

    @Override
    public Worker newWorker() {
        return this;
    }

    @Override
    public void forward(Operands operands) {
        int rows = Math.max(operands.integer(0), 0);
        if (rows < operands.integer(3)) {
            operands.output(0).allocate(1, 0);
            return;
        }
        int columns = operands.integer(1) * operands.integer(2);
        int strips = (rows + STRIP - 1) / STRIP;
        long varying = 0;
        for (int k = 0; k < columns; k++) {
            for (int row = 0; row < rows; row += STRIP) {
                varying += new Piece(operands, k, row).varies() ? 1 : 0;
            }
        }
        long length = varying * STRIP + (long) strips * columns;
        boolean fits = length < Integer.MAX_VALUE / 2;
        operands.output(0).allocate(1, fits ? 1 : 0);
        if (fits) {
            double[] values = operands.output(1).resize((int) length).reals;
            pack(operands, values, operands.output(2).resize(strips * (HEADER + columns)).ints);
            if (!Buffer.areFinite(values, (int) length)) {
                Arrays.setAll(
                        operands.output(3).resize((int) length).reals, i -> Double.isFinite(values[i]) ? values[i] : 0);
            }
        }
    }

    private static void pack(Operands operands, double[] values, int[] records) {
        int columns = operands.integer(1) * operands.integer(2);
        for (int row = 0, record = 0, at = 0; row < operands.integer(0); row += STRIP, record += HEADER + columns) {
            records[record] = at;
            int kept = 0;
            for (int k = 0; k < columns; k++) {
                Piece piece = new Piece(operands, k, row);
                if (piece.varies()) {
                    records[record + HEADER + kept++] = k;
                    System.arraycopy(piece.array, piece.from, values, at, piece.to - piece.from);
                    at += STRIP;
                }
            }
            records[record + 1] = kept;
            for (int k = 0; k < columns && kept < columns; k++) {
                Piece piece = new Piece(operands, k, row);
                values[at++] = piece.varies() ? 0 : piece.array[piece.from];
            }
        }
    }

    /** One column of one strip. */
    private static final class Piece {
        final double[] array;
        final int from;
        final int to;

        Piece(Operands operands, int column, int row) {
            int rows = operands.integer(0);
            array = operands.input(column / operands.integer(1)).reals;
            from = column % operands.integer(1) * rows + row;
            to = from + Math.min(STRIP, rows - row);
        }

        boolean varies() {
            return !Arrays.equals(array, from, to - 1, array, from + 1, to);
        }
    }
}
