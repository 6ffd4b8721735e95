package org.kemiri.internal.linalg;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;

/** Matrix factorisations. A matrix that lacks the symmetry or definiteness that one needs rejects the point. */
public final class Factorizations {
    private Factorizations() {}

    /** The lower factor of a symmetric positive definite matrix, which messages call {@code what}. */
    public static Tensor cholesky(Builder builder, String function, String what, Tensor matrix) {
        List<Node> order = List.of(Sizes.square(builder, function, matrix));
        return Routines.callForOne(
                builder, new Cholesky(function + ": " + what), order, List.of(matrix), matrix.sizes());
    }

    public static void requireSymmetric(Builder builder, String function, String what, Tensor matrix) {
        List<Node> order = List.of(Sizes.square(builder, function, matrix));
        Routines.call(builder, new Symmetry(function + ": " + what), order, List.of(matrix), List.of());
    }

    public static void requireLowerTriangular(Builder builder, String function, Tensor matrix) {
        builder.loop(
                matrix.size(1),
                j -> builder.loop(j.min(matrix.size(0)), i -> {
                    Node x = matrix.at(builder, i, j);
                    builder.require(
                            x.eq(0),
                            "{}: the matrix must be lower triangular, but element [{},{}] is {}",
                            function,
                            i.plus(1),
                            j.plus(1),
                            x);
                }));
    }

    /** The eigenvectors, as columns, and the ascending eigenvalues of a symmetric matrix. */
    public static List<Tensor> symmetricEigen(Builder builder, String function, Tensor matrix) {
        List<Node> order = List.of(Sizes.square(builder, function, matrix));
        return Routines.call(
                builder, new SymmetricEigen(function), order, List.of(matrix), List.of(matrix.sizes(), order));
    }

    /** U, the descending singular values and V of the thin decomposition. */
    public static List<Tensor> svd(Builder builder, String function, Tensor matrix) {
        Node count = matrix.size(0).min(matrix.size(1));
        List<List<Node>> sizes =
                List.of(List.of(matrix.size(0), count), List.of(count), List.of(matrix.size(1), count));
        return Routines.call(builder, new ThinSvd(function), matrix.sizes(), List.of(matrix), sizes);
    }

    /** Q with as many columns as the lesser size, and R, whose diagonal is not negative. */
    public static List<Tensor> thinQr(Builder builder, Tensor matrix) {
        return signedQr(builder, matrix).subList(0, 2);
    }

    private static List<Tensor> signedQr(Builder builder, Tensor matrix) {
        Node rows = matrix.size(0);
        Node count = rows.min(matrix.size(1));
        Tensor leading = matrix.range(1, Node.of(0), count);
        List<List<Node>> sizes = List.of(leading.sizes(), List.of(count, count), List.of(count));
        List<Tensor> factors = Routines.call(builder, new ThinQr(), leading.sizes(), List.of(leading), sizes);
        Tensor trailing = matrix.range(1, count, matrix.size(1).minus(count));
        Tensor rest = Products.multiply(builder, "qr", Shapes.transpose(factors.get(0)), trailing);
        return List.of(factors.get(0), Shapes.append(builder, "qr", factors.get(1), rest, 1), factors.get(2));
    }

    /** The R of the full factorisation, which has the matrix's sizes. */
    public static Tensor fullR(Builder builder, Tensor matrix) {
        Tensor thin = thinQr(builder, matrix).get(1);
        Tensor full = Tensor.allocate(builder, "R", Type.REAL, matrix.sizes(), 0);
        full.range(0, Node.of(0), thin.size(0)).assign(builder, thin);
        return full;
    }

    /**
     * The square Q of the full factorisation. A product of Householder reflections is {@code I - W T'^-1 W'}, where W is
     * the leading columns of {@code I - Q} and T is the top of W (Sun and Bischof 1995), so the thin factor gives the
     * other columns, and their derivatives.
     */
    public static Tensor fullQ(Builder builder, Tensor matrix) {
        List<Tensor> thin = signedQr(builder, matrix);
        Tensor q = thin.get(0);
        Node count = q.size(1);
        Node others = q.size(0).minus(count);
        Tensor identity = Shapes.identity(q.size(0));
        Tensor w = identity.range(1, Node.of(0), count)
                .zip(Type.REAL, Products.scaleColumns(builder, "qr", q, thin.get(2)), Node::minus)
                .copy(builder);
        Tensor top = Shapes.transpose(w.range(0, Node.of(0), count));
        Tensor kernel = Solves.general(builder, "qr", top, Shapes.transpose(w.range(0, count, others)));
        Tensor rest = identity.range(1, count, others)
                .zip(Type.REAL, Products.multiply(builder, "qr", w, kernel), Node::minus);
        return Shapes.append(builder, "qr", q, rest, 1);
    }
}
