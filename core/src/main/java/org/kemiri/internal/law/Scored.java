package org.kemiri.internal.law;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** Stands for an event whose log density is worked out elsewhere, and is its one argument. It serves only to score. */
public record Scored(Type type, int rank) implements Law {
    @Override
    public List<Integer> ranks() {
        return List.of(0);
    }

    @Override
    public void addLogDensity(Builder builder, Variable cell, Operand y, List<Operand> arguments) {
        builder.add(cell, arguments.get(0).number(builder));
    }

    @Override
    public Tensor draw(Builder builder, List<Node> sizes, List<Operand> arguments) {
        throw new IllegalStateException("a score has no draw");
    }

    @Override
    public Tensor constrain(
            Builder builder, Tensor free, List<Node> sizes, List<Operand> arguments, boolean nonCentred, Adds adds) {
        throw new IllegalStateException("no parameter has a score for its law");
    }

    @Override
    public Tensor unconstrain(Builder builder, String name, Tensor value, List<Operand> arguments, boolean nonCentred) {
        throw new IllegalStateException("no parameter has a score for its law");
    }
}
