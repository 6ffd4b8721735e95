package org.kemiri.internal.transform;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** Probabilities that sum to 1: the softmax of a {@link SumToZero} vector, an inverse isometric log ratio. */
record Simplex() implements Part {
    @Override
    public List<Node> freeSizes(List<Node> sizes) {
        return List.of(Part.shorter(sizes.get(0)));
    }

    @Override
    public Node constrain(Builder builder, Tensor free, Tensor value) {
        Node size = value.size(0);
        Tensor logits = Tensor.allocate(builder, "logits", Type.REAL, value.sizes(), 0);
        // The logits sum to zero, so the largest is at least 0.
        Variable largest = builder.cell("largest", Node.of(0.0));
        SumToZero.expand(builder, free, size, (k, x) -> {
            logits.set(builder, List.of(k), x);
            builder.set(largest, builder.get(largest).max(x));
        });
        Node shift = builder.get(largest);
        Tensor weights = logits.map(Type.REAL, x -> x.minus(shift).exp()).copy(builder);
        Node total = builder.sum(size, k -> weights.at(builder, k));
        value.assign(builder, weights.map(Type.REAL, weight -> weight.div(total)));
        return size.log().times(0.5).minus(shift.plus(total.log()).times(size));
    }

    @Override
    public void unconstrain(Builder builder, Tensor value, Tensor free) {
        SumToZero.contract(builder, value.map(Type.REAL, Node::log), free);
    }

    @Override
    public void check(Builder builder, Subject subject, Tensor value) {
        Node sum = builder.sum(value.size(0), k -> {
            Node x = value.at(builder, k);
            subject.require(x.ge(0), "element {} is {}, but must be at least 0", k.plus(1), x);
            return x;
        });
        subject.requireNear(sum, Node.of(1), "the sum");
    }
}
