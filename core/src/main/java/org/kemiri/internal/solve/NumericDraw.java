package org.kemiri.internal.solve;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/**
 * Draws from a log density that is given as a function, or finds its total mass. The variate is a number, or a container
 * whose elements are independent. Bounded integers need only be independent from row to row.
 *
 * @param function for messages
 * @param weighs whether to give the log of the mass, and no draw
 */
public record NumericDraw(String function, int inputCount, boolean isDiscrete, boolean weighs) implements Routine {
    /**
     * @param density its operands are the variate and then its arguments
     * @param lower a bound for each element, which may be infinite
     */
    public static Tensor of(
            Builder builder, Callback density, Tensor lower, Tensor upper, boolean isDiscrete, boolean weighs) {
        Tensor rows = Tensor.scalar(lower.rank() == 0 ? Node.of(1) : lower.size(0));
        Tensor rowLength = Tensor.scalar(
                lower.rank() < 2 ? Node.of(1) : lower.slice(0, Node.of(0)).length());
        Variable result = Variable.buffer("drawn", Type.REAL, Variable.Scope.LOCAL);
        density.call(
                builder,
                (name, inputs) -> new NumericDraw(name, inputs, isDiscrete, weighs),
                List.of(lower, Tensor.scalar(Node.of(0.0))),
                List.of(lower, upper, rows, rowLength),
                List.of(result));
        return weighs || lower.rank() == 0
                ? Tensor.scalar(builder.load(result, Node.of(0)))
                : Tensor.packed(result, lower.sizes());
    }

    @Override
    public String name() {
        return "draw";
    }

    @Override
    public boolean isPure() {
        return false;
    }

    @Override
    public Worker newWorker() {
        return new NumericDrawWorker(this);
    }
}
