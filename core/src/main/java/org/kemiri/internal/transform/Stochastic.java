package org.kemiri.internal.transform;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.tensor.Tensor;

/** A matrix of which each row, or else each column, is a {@link Simplex}. */
record Stochastic(boolean byRows) implements Part {
    private static final Simplex LINE = new Simplex();

    @Override
    public List<Node> freeSizes(List<Node> sizes) {
        return byRows
                ? List.of(sizes.get(0), Part.shorter(sizes.get(1)))
                : List.of(Part.shorter(sizes.get(0)), sizes.get(1));
    }

    @Override
    public Node constrain(Builder builder, Tensor free, Tensor value) {
        return builder.sum(value.size(axis()), i -> LINE.constrain(builder, line(free, i), line(value, i)));
    }

    @Override
    public void unconstrain(Builder builder, Tensor value, Tensor free) {
        builder.loop(value.size(axis()), i -> LINE.unconstrain(builder, line(value, i), line(free, i)));
    }

    @Override
    public void check(Builder builder, Subject subject, Tensor value) {
        builder.loop(value.size(axis()), i -> {
            String line = byRows ? "row" : "column";
            Node sum = builder.sum(value.size(1 - axis()), k -> {
                Node x = line(value, i).at(builder, k);
                subject.require(x.ge(0), "{} {} holds {}, but must hold probabilities", line, i.plus(1), x);
                return x;
            });
            subject.requireNear(sum, Node.of(1), "the sum of {} {}", line, i.plus(1));
        });
    }

    private int axis() {
        return byRows ? 0 : 1;
    }

    private Tensor line(Tensor matrix, Node index) {
        return matrix.slice(axis(), index);
    }
}
