package org.kemiri.internal.transform;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Tensor;

/** A matrix whose rows and columns sum to zero: {@code H Y H'}, with its first row and column moved to the end. */
record SumToZeroMatrix() implements Part {
    @Override
    public List<Node> freeSizes(List<Node> sizes) {
        return List.of(Part.shorter(sizes.get(0)), Part.shorter(sizes.get(1)));
    }

    @Override
    public Node constrain(Builder builder, Tensor free, Tensor value) {
        Node rows = value.size(0);
        Node columns = value.size(1);
        Tensor half = Tensor.allocate(builder, "half", Type.REAL, List.of(rows, free.size(1)), 0);
        builder.loop(
                free.size(1),
                j -> SumToZero.expand(
                        builder, free.slice(1, j), rows, (i, x) -> half.set(builder, List.of(moved(i, rows), j), x)));
        builder.loop(
                rows,
                i -> SumToZero.expand(
                        builder,
                        half.slice(0, i),
                        columns,
                        (j, x) -> value.set(builder, List.of(i, moved(j, columns)), x)));
        return Node.of(0.0);
    }

    @Override
    public void unconstrain(Builder builder, Tensor value, Tensor free) {
        Tensor restored = Tensor.of(
                Type.REAL,
                value.sizes(),
                (same, at) -> value.at(builder, moved(at.get(0), value.size(0)), moved(at.get(1), value.size(1))));
        Tensor half = Tensor.allocate(builder, "half", Type.REAL, List.of(value.size(0), free.size(1)), 0);
        builder.loop(value.size(0), i -> SumToZero.contract(builder, restored.slice(0, i), half.slice(0, i)));
        builder.loop(free.size(1), j -> SumToZero.contract(builder, half.slice(1, j), free.slice(1, j)));
    }

    @Override
    public void check(Builder builder, Subject subject, Tensor value) {
        for (int axis = 0; axis < 2; axis++) {
            int fixed = axis;
            builder.loop(value.size(fixed), i -> {
                Tensor line = value.slice(fixed, i);
                Node sum = builder.sum(line.size(0), k -> line.at(builder, k));
                subject.summing(SumToZero.magnitude(builder, line))
                        .requireNear(sum, Node.of(0), "the sum of {} {}", fixed == 0 ? "row" : "column", i.plus(1));
            });
        }
    }

    private static Node moved(Node index, Node size) {
        return Node.select(index.eq(0), size, index).minus(1);
    }
}
