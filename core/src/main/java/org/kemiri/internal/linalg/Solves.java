package org.kemiri.internal.linalg;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;

/** Linear systems, inverses and determinants. A right-hand side is a vector or a matrix. */
public final class Solves {
    private Solves() {}

    /** {@code A^-1 B}. */
    public static Tensor general(Builder builder, String function, Tensor a, Tensor b) {
        return solve(builder, function, Lu.SOLVE, a, b);
    }

    /** {@code L^-1 B}, reading only the lower triangle of L. */
    public static Tensor lower(Builder builder, String function, Tensor lower, Tensor b) {
        return solve(builder, function, TriangularSolve.LOWER, lower, b);
    }

    /** {@code L'^-1 B}, reading only the lower triangle of L. */
    public static Tensor lowerTransposed(Builder builder, String function, Tensor lower, Tensor b) {
        return solve(builder, function, TriangularSolve.TRANSPOSED, lower, b);
    }

    /** {@code (L L')^-1 B}. */
    public static Tensor fromCholesky(Builder builder, String function, Tensor factor, Tensor b) {
        Tensor stored = factor.stored(builder);
        return lowerTransposed(builder, function, stored, lower(builder, function, stored, b));
    }

    private static Tensor solve(Builder builder, String function, Routine routine, Tensor a, Tensor b) {
        Node order = Sizes.square(builder, function, a);
        Sizes.equal(builder, function, "the order of the matrix", order, "the size of what it divides", b.size(0));
        return Routines.callForOne(builder, routine, List.of(order, Products.columns(b)), List.of(a, b), b.sizes());
    }

    public static Tensor inverse(Builder builder, String function, Tensor matrix) {
        return general(builder, function, matrix, Shapes.identity(matrix.size(0)));
    }

    /** {@code (L L')^-1}, exactly symmetric. */
    public static Tensor inverseFromCholesky(Builder builder, String function, Tensor factor) {
        Tensor inverse = lower(builder, function, factor, Shapes.identity(factor.size(0)));
        return Products.timesOwnTranspose(builder, Shapes.transpose(inverse));
    }

    public static Tensor pseudoInverse(Builder builder, String function, Tensor matrix) {
        List<Node> sizes = List.of(matrix.size(1), matrix.size(0));
        return Routines.callForOne(builder, new PseudoInverse(function), matrix.sizes(), List.of(matrix), sizes);
    }

    public static Node determinant(Builder builder, String function, Tensor matrix) {
        return determinants(builder, function, matrix).at(builder, Node.of(0));
    }

    /** The log of the determinant's absolute value. */
    public static Node logDeterminant(Builder builder, String function, Tensor matrix) {
        return determinants(builder, function, matrix).at(builder, Node.of(1));
    }

    private static Tensor determinants(Builder builder, String function, Tensor matrix) {
        List<Node> order = List.of(Sizes.square(builder, function, matrix));
        return Routines.callForOne(builder, Lu.DETERMINANT, order, List.of(matrix), List.of(Node.of(2)));
    }

    /** The log determinant of a triangular matrix: half that of {@code L L'}. */
    public static Node logDeterminantOfFactor(Builder builder, Tensor factor) {
        return Reductions.sumOfLogs(builder, Shapes.diagonal(factor));
    }
}
