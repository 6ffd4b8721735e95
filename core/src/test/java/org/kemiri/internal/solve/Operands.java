package org.kemiri.internal.solve;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.tensor.Tensor;

/** Converts between nodes and tensors of constant size. */
final class Operands {
    private Operands() {}

    static Tensor vector(Builder builder, Node... elements) {
        Tensor vector = Tensor.allocate(builder, "vector", elements[0].type(), List.of(Node.of(elements.length)), 0);
        for (int i = 0; i < elements.length; i++) {
            vector.set(builder, List.of(Node.of(i)), elements[i]);
        }
        return vector;
    }

    static Node[] scalars(Builder builder, List<Tensor> operands) {
        List<Node> all = new ArrayList<>();
        for (Tensor operand : operands) {
            for (int i = 0; i < operand.length().constant(); i++) {
                all.add(operand.at(builder, Node.of(i)));
            }
        }
        return all.toArray(Node[]::new);
    }
}
