package org.kemiri.internal.transform;

import java.util.List;
import java.util.function.BiConsumer;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Tensor;

/** A covariance matrix or its Cholesky factor, which may be tall. The factor is filled by rows, its diagonal in logs. */
record CovarianceMatrix(boolean isFactor) implements Part {
    @Override
    public List<Node> freeSizes(List<Node> sizes) {
        return List.of(rowStart(sizes.get(0), sizes.get(1)));
    }

    @Override
    public Node constrain(Builder builder, Tensor free, Tensor value) {
        Node columns = value.size(1);
        Tensor factor = isFactor ? value : Tensor.allocate(builder, "factor", Type.REAL, value.sizes(), 0);
        forEachBelowDiagonal(builder, value, (at, k) -> factor.set(builder, at, free.at(builder, k)));
        Node logJacobian = builder.sum(columns, i -> {
            Node y = free.at(builder, Part.triangle(i).plus(i));
            factor.set(builder, List.of(i, i), y.exp());
            return isFactor ? y : y.times(columns.minus(i).plus(1)).plus(Math.log(2));
        });
        if (!isFactor) {
            Triangles.multiplyOut(builder, factor, value);
        }
        return logJacobian;
    }

    @Override
    public void unconstrain(Builder builder, Tensor value, Tensor free) {
        Tensor factor = isFactor ? value : Triangles.factor(builder, value);
        forEachBelowDiagonal(builder, value, (at, k) -> free.set(builder, List.of(k), factor.at(builder, at)));
        builder.loop(
                value.size(1),
                i -> free.set(builder, List.of(Part.triangle(i).plus(i)), factor.at(builder, i, i).log()));
    }

    @Override
    public void check(Builder builder, Subject subject, Tensor value) {
        if (isFactor) {
            Triangles.checkFactor(builder, subject, value);
        } else {
            Triangles.checkPositiveDefinite(builder, subject, value);
        }
    }

    /** Gives {@code body} the indices and the coordinate of each element. */
    private static void forEachBelowDiagonal(Builder builder, Tensor value, BiConsumer<List<Node>, Node> body) {
        Node columns = value.size(1);
        builder.loop(
                value.size(0),
                i -> builder.loop(
                        i.min(columns),
                        j -> body.accept(List.of(i, j), rowStart(i, columns).plus(j))));
    }

    private static Node rowStart(Node row, Node columns) {
        Node inSquare = row.min(columns);
        return Part.triangle(inSquare).plus(row.minus(inSquare).times(columns));
    }
}
