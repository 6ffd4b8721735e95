package org.kemiri.internal.transform;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** An increasing vector, whose gaps are the exponentials of its coordinates. */
record Ordered(boolean positive) implements Part {
    @Override
    public List<Node> freeSizes(List<Node> sizes) {
        return sizes;
    }

    @Override
    public Node constrain(Builder builder, Tensor free, Tensor value) {
        Variable last = builder.cell("last", Node.of(0.0));
        return builder.sum(value.size(0), k -> {
            Node y = free.at(builder, k);
            Node next = builder.get(last).plus(Node.select(isGap(k), y.exp(), y));
            builder.set(last, next);
            value.set(builder, List.of(k), next);
            return Node.select(isGap(k), y, Node.of(0.0));
        });
    }

    @Override
    public void unconstrain(Builder builder, Tensor value, Tensor free) {
        builder.loop(value.size(0), k -> {
            Node gap = value.at(builder, k).minus(before(builder, value, k));
            free.set(builder, List.of(k), Node.select(isGap(k), gap.log(), gap));
        });
    }

    @Override
    public void check(Builder builder, Subject subject, Tensor value) {
        builder.loop(value.size(0), k -> {
            Node x = value.at(builder, k);
            Node before = before(builder, value, k);
            subject.require(
                    Node.select(k.gt(0), x.gt(before), positive ? x.ge(0) : Node.of(1)),
                    "element {} is {}, but must be greater than {}",
                    k.plus(1),
                    x,
                    before);
        });
    }

    private Node isGap(Node k) {
        return positive ? Node.of(1) : k.gt(0);
    }

    private static Node before(Builder builder, Tensor value, Node k) {
        return Node.select(k.gt(0), value.at(builder, Part.shorter(k)), Node.of(0.0));
    }
}
