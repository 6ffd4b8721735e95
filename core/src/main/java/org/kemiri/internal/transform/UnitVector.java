package org.kemiri.internal.transform;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Tensor;

/** A direction. Its coordinates also have a length, which a standard normal density in place of a Jacobian tames. */
record UnitVector() implements Part {
    @Override
    public List<Node> freeSizes(List<Node> sizes) {
        return sizes;
    }

    @Override
    public Node constrain(Builder builder, Tensor free, Tensor value) {
        Node squares = sumOfSquares(builder, free);
        builder.require(
                squares.gt(0).and(squares.isFinite()),
                "the coordinates of a unit vector need a positive, finite length, got {}: do not start them at 0",
                squares.sqrt());
        value.assign(builder, free.map(Type.REAL, y -> y.div(squares.sqrt())));
        return squares.times(-0.5);
    }

    @Override
    public void unconstrain(Builder builder, Tensor value, Tensor free) {
        free.assign(builder, value);
    }

    @Override
    public void check(Builder builder, Subject subject, Tensor value) {
        subject.requireNear(sumOfSquares(builder, value), Node.of(1), "the sum of squares");
    }

    static Node sumOfSquares(Builder builder, Tensor vector) {
        return builder.sum(vector.size(0), k -> vector.at(builder, k).square());
    }
}
