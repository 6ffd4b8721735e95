package org.kemiri.internal.dsl;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sorting;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Structure;

/** Independent draws from one law, in increasing order. */
public final class Sorted extends JointLaw {
    private final ScalarLaw law;

    public Sorted(ScalarLaw law) {
        super("ordered", List.of(), List.of(law), law.isPositive() ? Structure.POSITIVE_ORDERED : Structure.ORDERED, 1);
        this.law = law;
        if (!law.isPositive() && !law.isUnbounded()) {
            throw Mistake.of("ordered() needs a distribution over all numbers or all positive ones, unlike " + law);
        }
        for (Term argument : law.terms()) {
            if (argument.rank() > 0) {
                throw Mistake.of("ordered() sorts draws from one distribution, so " + argument + " must be one number");
            }
        }
    }

    @Override
    void addLogDensity(Scope scope, Declaration variable, List<Node> row, Tensor value, Variable cell) {
        Builder builder = scope.builder;
        Tensor.forEachIndex(builder, value.sizes(), at -> {
            Marginal marginal = law.at(scope, At.NOWHERE);
            if (cell == Variable.TARGET) {
                marginal.addToTarget(value.at(builder, at), false);
            } else {
                // The ranks multiply to the number of orders in which the draws could have come.
                builder.add(
                        cell,
                        marginal.logDensity(value.at(builder, at))
                                .plus(at.get(0).plus(1).log()));
            }
        });
    }

    @Override
    Tensor drawRow(Scope scope, Declaration variable, List<Node> row) {
        Node size = scope.size(variable.axes().get(row.size()));
        Tensor draws =
                Shapes.vector(size, (builder, k) -> law.at(scope, At.NOWHERE).draw());
        return Sorting.sort(scope.builder, "ordered", draws.copy(scope.builder), false);
    }
}
