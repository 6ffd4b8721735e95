package org.kemiri.internal.transform;

import java.util.List;
import java.util.function.BiConsumer;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Tensor;

/** A vector that sums to zero: {@code H y}, where the columns of H are orthonormal Helmert contrasts. */
record SumToZero() implements Part {
    @Override
    public List<Node> freeSizes(List<Node> sizes) {
        return List.of(Part.shorter(sizes.get(0)));
    }

    @Override
    public Node constrain(Builder builder, Tensor free, Tensor value) {
        expand(builder, free, value.size(0), (k, x) -> value.set(builder, List.of(k), x));
        return Node.of(0.0);
    }

    @Override
    public void unconstrain(Builder builder, Tensor value, Tensor free) {
        contract(builder, value, free);
    }

    @Override
    public void check(Builder builder, Subject subject, Tensor value) {
        subject.summing(magnitude(builder, value)).requireNear(Reductions.sum(builder, value), Node.of(0), "the sum");
    }

    /** The sum of the elements' sizes, with which the rounding of their sum grows. */
    static Node magnitude(Builder builder, Tensor value) {
        return Reductions.sum(builder, value.map(Type.REAL, x -> x.detached().abs()));
    }

    /** Gives each position and element of {@code H free} to {@code sink}, the last first. */
    static void expand(Builder builder, Tensor free, Node size, BiConsumer<Node, Node> sink) {
        Variable tail = builder.cell("tail", Node.of(0.0));
        builder.loop(free.size(0), step -> {
            Node k = free.size(0).minus(step);
            Node weight = free.at(builder, k.minus(1)).div(norm(k));
            Node later = builder.get(tail);
            sink.accept(k, later.minus(weight.times(k)));
            builder.set(tail, later.plus(weight));
        });
        builder.ifThen(size.gt(0), () -> sink.accept(Node.of(0), builder.get(tail)));
    }

    /** Writes {@code H' value}, which ignores a constant added to every element. */
    static void contract(Builder builder, Tensor value, Tensor free) {
        Variable head = builder.cell("head", Node.of(0.0));
        builder.loop(free.size(0), i -> {
            Node k = i.plus(1);
            Node earlier = builder.get(head).plus(value.at(builder, i));
            builder.set(head, earlier);
            free.set(
                    builder,
                    List.of(i),
                    earlier.minus(value.at(builder, k).times(k)).div(norm(k)));
        });
    }

    private static Node norm(Node k) {
        return k.toReal().times(k.plus(1)).sqrt();
    }
}
