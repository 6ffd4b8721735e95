package org.kemiri.internal.law;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sorting;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Structure;

/** Independent draws from one law, in increasing order. */
public record Sorted(ScalarLaw each) implements VectorLaw {
    @Override
    public int rank() {
        return 1;
    }

    @Override
    public boolean isCustom() {
        return each.isCustom();
    }

    @Override
    public List<Integer> ranks() {
        return each.ranks();
    }

    @Override
    public Structure structure() {
        return each.isPositive() ? Structure.POSITIVE_ORDERED : Structure.ORDERED;
    }

    @Override
    public void addLogDensity(Builder builder, Variable cell, Operand y, List<Operand> arguments) {
        Tensor.forEachIndex(builder, y.value().sizes(), at -> {
            each.addLogDensity(
                    builder, cell, new Operand(Tensor.scalar(y.value().at(builder, at)), false), arguments);
            if (cell != Variable.TARGET) {
                // The ranks multiply to the number of orders in which the draws could have come.
                builder.add(cell, at.get(at.size() - 1).plus(1).log());
            }
        });
    }

    @Override
    public Tensor draw(Builder builder, List<Node> sizes, List<Operand> arguments) {
        Tensor draws = Shapes.vector(
                sizes.get(0), (same, k) -> each.at(builder, arguments).draw());
        return Sorting.sort(builder, "ordered", draws.copy(builder), false);
    }
}
