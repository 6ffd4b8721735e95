package org.kemiri.internal.linalg;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;

/** Products of matrices and vectors. {@code function} names the operation in the message if the sizes clash. */
public final class Products {
    private Products() {}

    /** A tensor of rank 1 is a row on the left and a column on the right, and its axis is absent from the result. */
    public static Tensor multiply(Builder builder, String function, Tensor left, Tensor right) {
        Node inner = left.size(left.rank() - 1);
        Sizes.equal(builder, function, "the columns on the left", inner, "the rows on the right", right.size(0));
        if (left.rank() == 1 && right.rank() == 1) {
            return Tensor.scalar(Reductions.sum(builder, left.zip(Type.REAL, right, Node::times)));
        }
        List<Node> sizes = new ArrayList<>(left.sizes().subList(0, left.rank() - 1));
        sizes.addAll(right.sizes().subList(1, right.rank()));
        if (sizes.size() == 2) {
            Sizes.checkNew(builder, function, sizes);
        }
        Node rows = left.rank() == 1 ? Node.of(1) : left.size(0);
        return Routines.callForOne(
                builder, MatrixProduct.INSTANCE, List.of(rows, inner, columns(right)), List.of(left, right), sizes);
    }

    /** A vector is one column. */
    public static Node columns(Tensor vectorOrMatrix) {
        return vectorOrMatrix.rank() == 1 ? Node.of(1) : vectorOrMatrix.size(1);
    }

    public static Tensor outer(Builder builder, Tensor column, Tensor row) {
        Sizes.checkNew(builder, "an outer product", List.of(column.size(0), row.size(0)));
        return Shapes.repeat(builder, column, 1, row.size(0))
                .zip(Type.REAL, Shapes.repeat(builder, row, 0, column.size(0)), Node::times);
    }

    /** {@code A A'}. */
    public static Tensor timesOwnTranspose(Builder builder, Tensor matrix) {
        Tensor stored = matrix.stored(builder);
        return multiply(builder, "tcrossprod", stored, Shapes.transpose(stored));
    }

    /** {@code diag(scales) A}. */
    public static Tensor scaleRows(Builder builder, String function, Tensor scales, Tensor matrix) {
        Sizes.equal(builder, function, "the vector's size", scales.size(0), "the matrix's rows", matrix.size(0));
        return matrix.zip(Type.REAL, Shapes.repeat(builder, scales, 1, matrix.size(1)), Node::times);
    }

    /** {@code A diag(scales)}. */
    public static Tensor scaleColumns(Builder builder, String function, Tensor matrix, Tensor scales) {
        Sizes.equal(builder, function, "the vector's size", scales.size(0), "the matrix's columns", matrix.size(1));
        return matrix.zip(Type.REAL, Shapes.repeat(builder, scales, 0, matrix.size(0)), Node::times);
    }

    /** {@code diag(scales) A diag(scales)}, exactly symmetric if A is. */
    public static Tensor scaleBothSides(Builder builder, String function, Tensor matrix, Tensor scales) {
        Node order = Sizes.square(builder, function, matrix);
        Sizes.equal(builder, function, "the vector's size", scales.size(0), "the matrix's rows", order);
        Tensor stored = scales.stored(builder);
        return matrix.zip(Type.REAL, outer(builder, stored, stored), Node::times);
    }

    /** Adds a scalar or a vector to the diagonal. */
    public static Tensor addToDiagonal(Builder builder, String function, Tensor matrix, Tensor addend) {
        Node count = matrix.size(0).min(matrix.size(1));
        if (addend.rank() > 0) {
            Sizes.equal(builder, function, "the vector's size", addend.size(0), "the diagonal's", count);
        }
        Tensor sum = matrix.copy(builder);
        Node step = matrix.size(0).plus(1);
        builder.loop(count, i -> builder.addAt(sum.buffer(builder), i.times(step), addend.at(builder, i)));
        return sum;
    }

    /** {@code B' A B}, for a vector or a matrix B. */
    public static Tensor quadraticForm(Builder builder, String function, Tensor a, Tensor b) {
        Sizes.square(builder, function, a);
        Tensor stored = b.stored(builder);
        return multiply(builder, function, Shapes.transpose(stored), multiply(builder, function, a, stored));
    }

    /** The trace of {@code B' A B}. */
    public static Node traceOfQuadraticForm(Builder builder, String function, Tensor a, Tensor b) {
        Sizes.square(builder, function, a);
        Tensor stored = b.stored(builder);
        return Reductions.dot(builder, function, stored, multiply(builder, function, a, stored));
    }

    /** The mean of a square matrix and its transpose, which removes the asymmetry that rounding leaves. */
    public static Tensor symmetrize(Builder builder, Tensor matrix) {
        Tensor stored = matrix.stored(builder);
        return stored.zip(
                Type.REAL, Shapes.transpose(stored), (a, b) -> a.plus(b).times(0.5));
    }

    /** By repeated squaring. */
    public static Tensor power(Builder builder, String function, Tensor matrix, Node exponent) {
        Tensor result = Shapes.identity(Sizes.square(builder, function, matrix)).copy(builder);
        Tensor square = matrix.copy(builder);
        Variable rest = builder.cell("exponent", Sizes.atLeast(builder, function, "the exponent", exponent, 0));
        builder.whileLoop(() -> builder.get(rest).gt(0), () -> {
            Node bits = builder.get(rest);
            builder.ifThen(
                    bits.remainder(Node.of(2)),
                    () -> result.assign(builder, multiply(builder, function, result, square)));
            builder.ifThen(bits.gt(1), () -> square.assign(builder, multiply(builder, function, square, square)));
            builder.set(rest, bits.quotient(Node.of(2)));
        });
        return result;
    }

    public static Tensor exponential(Builder builder, String function, Tensor matrix) {
        List<Node> order = List.of(Sizes.square(builder, function, matrix));
        return Routines.callForOne(builder, new MatrixExponential(), order, List.of(matrix), matrix.sizes());
    }
}
