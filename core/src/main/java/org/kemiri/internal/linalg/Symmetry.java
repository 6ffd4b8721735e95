package org.kemiri.internal.linalg;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** The check that routines on symmetric matrices make, as a routine of its own too. Its integer is the order. */
record Symmetry(String name) implements Routine, Routine.Worker {
    private static final double TOLERANCE = 1e-8;
    private static final double ROUNDING = 1e-14;

    static void check(String name, double[] a, int n) {
        for (int j = 0; j < n; j++) {
            for (int i = j + 1; i < n; i++) {
                double lower = a[i + j * n];
                double upper = a[j + i * n];
                if (!(Math.abs(lower - upper) <= TOLERANCE) && !isRounding(lower, upper)) {
                    throw new Failure(
                            Check.REJECT,
                            name + " is not symmetric: element [" + (i + 1) + "," + (j + 1) + "] is " + lower
                                    + ", but [" + (j + 1) + "," + (i + 1) + "] is " + upper);
                }
            }
        }
    }

    /** In large elements, rounding alone exceeds the absolute tolerance. */
    private static boolean isRounding(double lower, double upper) {
        return Math.abs(lower - upper) < ROUNDING * Math.abs(lower);
    }

    @Override
    public boolean expand(Builder builder, List<Node> integers, List<Variable> inputs, List<Variable> outputs) {
        Node order = integers.get(0);
        if (!order.isConstant() || order.constant() > Cholesky.WRITTEN_OUT_ORDER) {
            return false;
        }
        Tensor a = Tensor.packed(inputs.get(0), List.of(order, order));
        for (int j = 0; j < order.constant(); j++) {
            for (int i = j + 1; i < order.constant(); i++) {
                Node lower = a.at(builder, Node.of(i), Node.of(j));
                Node gap = lower.minus(a.at(builder, Node.of(j), Node.of(i))).abs();
                builder.check(
                        Check.REJECT, gap.le(TOLERANCE).or(gap.lt(lower.abs().times(ROUNDING))), null);
            }
        }
        return true;
    }

    @Override
    public Worker newWorker() {
        return this;
    }

    @Override
    public void forward(Operands operands) {
        check(name, operands.input(0).reals, operands.integer(0));
    }

    @Override
    public void backward(Operands operands) {}
}
