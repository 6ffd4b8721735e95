package org.kemiri.internal.rows;

import static org.kemiri.internal.rows.PackStrips.HEADER;
import static org.kemiri.internal.simd.PanelKernels.STRIP;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.simd.BlockReductions;
import org.kemiri.internal.simd.KernelChoice;
import org.kemiri.internal.simd.Kernels;
import org.kemiri.internal.simd.PanelKernels;

/**
 * Some rows of {@code X b}, for data X. The integers are the first row, which starts a strip, the number of rows, and X's
 * columns. The inputs are what {@link PackStrips} made of X, then b.
 */
final class StripProduct implements Routine, Routine.Worker {
    private static final double[] ONES =
            DoubleStream.generate(() -> 1).limit(STRIP).toArray();

    private final Buffer lanes = new Buffer(Type.REAL);
    private final double[] padded = new double[STRIP];

    @Override
    public String name() {
        return "strips";
    }

    @Override
    public Worker newWorker() {
        return new StripProduct();
    }

    @Override
    public void forward(Operands operands) {
        PanelKernels kernels = PanelKernels.forRows(STRIP, KernelChoice.usesVectorAlgebra());
        int rows = operands.integer(1);
        int columns = operands.integer(2);
        double[] values = operands.input(0).reals;
        int[] records = operands.input(1).ints;
        double[] b = operands.input(3).reals;
        double[] product = operands.output(0).resize(rows + STRIP).resize(rows).reals;
        boolean finite = Buffer.areFinite(b, columns);
        for (int row = 0, record = firstRecord(operands); row < rows; row += STRIP, record += HEADER + columns) {
            int from = record + HEADER;
            int to = from + records[record + PackStrips.VARYING];
            int end = from + records[record + PackStrips.KEPT];
            double base = finite ? 0 : timesZeros(b, columns, records, from, end);
            for (int k = to, at = records[record] + (to - from) * STRIP - to; k < end; k++) {
                base += values[at + k] * b[records[k]];
            }
            kernels.combine(values, records[record], records, from, to, b, base, product, row);
        }
    }

    /** NaN if a column that the strip leaves out has a factor that is not finite. */
    private static double timesZeros(double[] b, int columns, int[] numbers, int from, int to) {
        int missed = 0;
        for (int k = 0; k < columns; k++) {
            missed += Double.isFinite(b[k]) ? 0 : 1;
        }
        for (int k = from; k < to; k++) {
            missed -= Double.isFinite(b[numbers[k]]) ? 0 : 1;
        }
        return missed > 0 ? Double.NaN : 0;
    }

    private static int firstRecord(Operands operands) {
        return operands.integer(0) / STRIP * (HEADER + operands.integer(2));
    }

    @Override
    public void backward(Operands operands) {
        double[] bAdjoint = operands.inputAdjoint(3);
        if (bAdjoint == null) {
            return;
        }
        boolean vectorApi = KernelChoice.usesVectorAlgebra();
        PanelKernels kernels = PanelKernels.forRows(STRIP, vectorApi);
        int rows = operands.integer(1);
        int columns = operands.integer(2);
        double[] values = operands.input(operands.input(2).length > 0 ? 2 : 0).reals;
        int[] records = operands.input(1).ints;
        double[] adjoints = operands.outputAdjoint(0);
        lanes.allocate(8 * columns, 0);
        for (int row = 0, record = firstRecord(operands); row < rows; row += STRIP, record += HEADER + columns) {
            int start = row;
            if (rows - row < STRIP) {
                System.arraycopy(adjoints, row, padded, 0, rows - row);
                Arrays.fill(padded, rows - row, STRIP, 0);
                adjoints = padded;
                start = 0;
            }
            int from = record + HEADER;
            int to = from + records[record + PackStrips.VARYING];
            int end = from + records[record + PackStrips.KEPT];
            kernels.project(values, records[record], records, from, to, adjoints, start, lanes.reals);
            double total = to < end ? Kernels.dotAt(adjoints, start, ONES, 0, STRIP, vectorApi) : 0;
            for (int k = to, at = records[record] + (to - from) * STRIP - to; k < end; k++) {
                bAdjoint[records[k]] += values[at + k] * total;
            }
        }
        for (int k = 0; k < columns; k++) {
            bAdjoint[k] += BlockReductions.total(lanes.reals, 8 * k);
        }
    }
}
