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
        boolean vectorApi = KernelChoice.usesVectorAlgebra();
        PanelKernels kernels = PanelKernels.forRows(STRIP, vectorApi);
        int rows = operands.integer(1);
        int columns = operands.integer(2);
        double[] values = operands.input(0).reals;
        int[] records = operands.input(1).ints;
        double[] b = operands.input(3).reals;
        double[] product = operands.output(0).resize(rows + STRIP).resize(rows).reals;

        for (int row = 0, record = firstRecord(operands); row < rows; row += STRIP, record += HEADER + columns) {
            int from = record + HEADER;
            int to = from + records[record + 1];
            int constants = records[record] + (to - from) * STRIP;
            double base = to - from == columns ? 0 : Kernels.dotAt(values, constants, b, 0, columns, vectorApi);
            if (Double.isNaN(base)) {
                // The 0 that stands for a column that varies may have met an infinite factor.
                base = 0;
                for (int k = 0; k < columns; k++) {
                    base += Arrays.binarySearch(records, from, to, k) < 0 ? values[constants + k] * b[k] : 0;
                }
            }
            kernels.combine(values, records[record], records, from, to, b, base, product, row);
        }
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
            int to = from + records[record + 1];
            kernels.project(values, records[record], records, from, to, adjoints, start, lanes.reals);
            if (to - from < columns) {
                double total = Kernels.dotAt(adjoints, start, ONES, 0, STRIP, vectorApi);
                PanelKernels.forRows(columns, vectorApi)
                        .addScaled(columns, total, values, records[record] + (to - from) * STRIP, bAdjoint, 0);
            }
        }
        for (int k = 0; k < columns; k++) {
            bAdjoint[k] += BlockReductions.total(lanes.reals, 8 * k);
        }
    }
}
