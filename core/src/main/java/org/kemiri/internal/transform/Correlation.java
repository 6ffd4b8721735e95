package org.kemiri.internal.transform;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/**
 * A correlation matrix or its Cholesky factor, from canonical partial correlations {@code tanh(y)} (Lewandowski,
 * Kurowicka and Joe 2009). The factor takes its coordinates by rows, the matrix by columns.
 */
record Correlation(boolean isFactor) implements Part {
    @Override
    public List<Node> freeSizes(List<Node> sizes) {
        return List.of(Part.triangle(sizes.get(0).minus(1)));
    }

    @Override
    public Node constrain(Builder builder, Tensor free, Tensor value) {
        Node size = value.size(0);
        Tensor factor = isFactor ? value : Tensor.allocate(builder, "factor", Type.REAL, value.sizes(), 0);
        Variable logJacobian = builder.cell("logJacobian", Node.of(0.0));
        builder.loop(size, i -> {
            // What is left of the row's unit length, as a product of sech(y): 1 - tanh(y)^2 would cancel.
            Variable remaining = builder.cell("remaining", Node.of(1.0));
            builder.loop(i, j -> {
                Node y = free.at(builder, coordinate(i, j, size));
                Node magnitude = Node.select(y.lt(0), y.negate(), y);
                Node shrink = magnitude.times(-2).expm1();
                Node tanh = shrink.div(shrink.plus(2));
                Node logSech = magnitude.plus(shrink.times(0.5).log1p()).negate();
                Node length = builder.get(remaining);
                factor.set(builder, List.of(i, j), length.times(Node.select(y.lt(0), tanh, tanh.negate())));
                builder.set(remaining, length.times(logSech.exp()));
                builder.add(logJacobian, logSech.times((isFactor ? i.plus(1) : size).minus(j)));
            });
            factor.set(builder, List.of(i, i), builder.get(remaining));
        });
        if (!isFactor) {
            Triangles.multiplyOut(builder, factor, value);
            builder.loop(size, i -> value.set(builder, List.of(i, i), Node.of(1.0)));
        }
        return builder.get(logJacobian);
    }

    @Override
    public void unconstrain(Builder builder, Tensor value, Tensor free) {
        Tensor factor = isFactor ? value : Triangles.factor(builder, value);
        builder.loop(value.size(0), i -> {
            // From the diagonal leftwards, sinh(y) is an element over the length of all that lies to its right.
            Variable squares = builder.cell("squares", factor.at(builder, i, i).square());
            builder.loop(i, step -> {
                Node j = i.minus(step).minus(1);
                Node x = factor.at(builder, i, j);
                Node right = builder.get(squares);
                Node all = right.plus(x.square());
                Node y = x.abs().plus(all.sqrt()).div(right.sqrt()).log();
                free.set(builder, List.of(coordinate(i, j, value.size(0))), Node.select(x.lt(0), y.negate(), y));
                builder.set(squares, all);
            });
        });
    }

    @Override
    public void check(Builder builder, Subject subject, Tensor value) {
        builder.loop(value.size(0), i -> {
            if (isFactor) {
                Node squares = UnitVector.sumOfSquares(builder, value.slice(0, i));
                subject.requireNear(squares, Node.of(1), "the sum of squares of row {}", i.plus(1));
            } else {
                subject.requireNear(value.at(builder, i, i), Node.of(1), "diagonal element {}", i.plus(1));
            }
        });
        if (isFactor) {
            Triangles.checkFactor(builder, subject, value);
        } else {
            Triangles.checkPositiveDefinite(builder, subject, value);
        }
    }

    private Node coordinate(Node row, Node column, Node size) {
        return isFactor
                ? Part.triangle(row.minus(1)).plus(column)
                : column.times(size).plus(row).minus(Part.triangle(column.plus(1)));
    }
}
