package org.kemiri.internal.linalg;

import java.util.List;
import java.util.function.Consumer;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** {@code C = A B}. The integers are the rows of A, the inner size and the columns of B. */
public final class MatrixProduct implements Routine, Routine.Worker {
    public static final MatrixProduct INSTANCE = new MatrixProduct();

    /** Up to this inner size, a product with a vector becomes loops that can fuse with the work around them. */
    private static final int FUSED_INNER_SIZE = 32;

    /** If one factor is no larger than this each way, a product costs less as loops than as a call. */
    private static final int SMALL_SIZE = 4;

    private static final int FEWEST_ROWS_TO_GROUP = 64;

    private final Buffer transposed = new Buffer(Type.REAL);
    private final double[] dots = new double[8 * Panels.WIDTH];

    private MatrixProduct() {}

    @Override
    public String name() {
        return "multiply";
    }

    @Override
    public Worker newWorker() {
        return new MatrixProduct();
    }

    @Override
    public boolean isProduct() {
        return true;
    }

    @Override
    public boolean actsOnColumns() {
        return true;
    }

    @Override
    public boolean expand(Builder builder, List<Node> integers, List<Variable> inputs, List<Variable> outputs) {
        Node rows = integers.get(0);
        Node inner = integers.get(1);
        Node columns = integers.get(2);
        boolean fewRows = isAtMost(rows, SMALL_SIZE) && isAtMost(inner, SMALL_SIZE);
        boolean fewColumns =
                isAtMost(inner, columns.isConstant(1) ? FUSED_INNER_SIZE : SMALL_SIZE) && isAtMost(columns, SMALL_SIZE);
        if (!fewRows && !fewColumns) {
            return false;
        }
        Tensor left = Tensor.packed(inputs.get(0), List.of(rows, inner));
        Tensor right = Tensor.packed(inputs.get(1), List.of(inner, columns));
        Tensor product = Tensor.packed(outputs.get(0), List.of(rows, columns));
        builder.allocate(outputs.get(0), product.length(), 0);
        Consumer<Node> makeColumn = column -> builder.loop(rows, row -> {
            Node sum = builder.sum(inner, k -> left.at(builder, row, k).times(right.at(builder, k, column)));
            product.set(builder, List.of(row, column), sum);
        });
        if (fewColumns) {
            for (int j = 0; j < columns.constant(); j++) {
                makeColumn.accept(Node.of(j));
            }
        } else {
            builder.loop(columns, makeColumn);
        }
        return true;
    }

    private static boolean isAtMost(Node size, int limit) {
        return size.isConstant() && size.constant() <= limit;
    }

    @Override
    public void forward(Operands operands) {
        Panels panels = Panels.current();
        int rows = operands.integer(0);
        int inner = operands.integer(1);
        int columns = operands.integer(2);
        double[] a = operands.input(0).reals;
        double[] b = operands.input(1).reals;
        operands.output(0).allocate(rows * columns, 0);
        double[] c = operands.output(0).reals;
        if (rows < Panels.WIDTH) {
            for (int j = 0; j < columns; j++) {
                for (int i = 0; i < rows; i++) {
                    double sum = 0;
                    for (int k = 0; k < inner; k++) {
                        sum += a[i + k * rows] * b[k + j * inner];
                    }
                    c[i + j * rows] = sum;
                }
            }
        } else {
            panels.multiplyAdd(rows, inner, columns, 1, a, 0, rows, b, 0, 1, inner, c, 0, rows);
        }
    }

    /** An element that is not finite, such as the log of a dose of 0, passes nothing back, as under the careful chain rule. */
    @Override
    public void backward(Operands operands) {
        Panels panels = Panels.current();
        int rows = operands.integer(0);
        int inner = operands.integer(1);
        int columns = operands.integer(2);
        double[] a = operands.input(0).reals;
        double[] b = operands.input(1).reals;
        double[] cAdjoint = operands.outputAdjoint(0);
        double[] aAdjoint = operands.inputAdjoint(0);
        double[] bAdjoint = operands.inputAdjoint(1);
        if (aAdjoint != null && Buffer.areFinite(b, inner * columns)) {
            panels.multiplyAdd(rows, columns, inner, 1, cAdjoint, 0, rows, b, 0, inner, 1, aAdjoint, 0, rows);
        } else if (aAdjoint != null) {
            for (int at = 0; at < inner * columns; at++) {
                if (Double.isFinite(b[at])) {
                    panels.addScaled(rows, b[at], cAdjoint, at / inner * rows, aAdjoint, at % inner * rows);
                }
            }
        }
        // Short dot products are slow, so many of them are made as a product with the transpose.
        if (bAdjoint != null
                && columns >= 2 * Panels.WIDTH
                && inner >= 2 * Panels.WIDTH
                && Buffer.areFinite(a, rows * inner)) {
            double[] turned = transposed.resize(rows * inner).reals;
            Panels.transpose(rows, inner, a, turned);
            panels.multiplyAdd(inner, rows, columns, 1, turned, 0, inner, cAdjoint, 0, 1, rows, bAdjoint, 0, inner);
            return;
        }
        for (int j = 0; bAdjoint != null && j < columns; j++) {
            // The last columns of a large matrix are the ones that the forward sweep left in the cache.
            int grouped = rows < FEWEST_ROWS_TO_GROUP ? 0 : inner - inner % Panels.WIDTH;
            for (int k = inner - 1; k >= 0; k--) {
                int place = k % Panels.WIDTH;
                if (k < grouped && place == Panels.WIDTH - 1) {
                    panels.fourDots(rows, a, (k - place) * rows, cAdjoint, j * rows, dots);
                }
                double sum = k < grouped ? dots[place] : panels.dot(rows, a, k * rows, cAdjoint, j * rows);
                bAdjoint[k + j * inner] +=
                        Double.isFinite(sum) ? sum : carefulDot(rows, a, k * rows, cAdjoint, j * rows);
            }
        }
    }

    private static double carefulDot(int length, double[] partials, int from, double[] adjoints, int at) {
        double sum = 0;
        for (int i = 0; i < length; i++) {
            sum += Double.isFinite(partials[from + i]) ? partials[from + i] * adjoints[at + i] : 0;
        }
        return sum;
    }
}
