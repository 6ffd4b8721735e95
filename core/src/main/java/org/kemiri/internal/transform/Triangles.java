package org.kemiri.internal.transform;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Tensor;

/** What correlation and covariance matrices share: a lower-triangular factor with a positive diagonal. */
final class Triangles {
    private Triangles() {}

    /** Writes {@code factor factor'}, exactly symmetric. */
    static void multiplyOut(Builder builder, Tensor factor, Tensor product) {
        builder.loop(
                factor.size(0),
                i -> builder.loop(i.plus(1), j -> {
                    Node entry = rowProduct(builder, factor, i, j, j.plus(1));
                    product.set(builder, List.of(i, j), entry);
                    product.set(builder, List.of(j, i), entry);
                }));
    }

    /** The Cholesky factor. From the first pivot that is not positive, its diagonal is 0 or NaN. */
    static Tensor factor(Builder builder, Tensor matrix) {
        Tensor factor = Tensor.allocate(builder, "factor", Type.REAL, matrix.sizes(), 0);
        builder.loop(
                matrix.size(0),
                i -> builder.loop(i.plus(1), j -> {
                    Node rest = matrix.at(builder, i, j).minus(rowProduct(builder, factor, i, j, j));
                    factor.set(
                            builder,
                            List.of(i, j),
                            Node.select(i.eq(j), rest.sqrt(), rest.div(factor.at(builder, j, j))));
                }));
        return factor;
    }

    static void checkFactor(Builder builder, Part.Subject subject, Tensor factor) {
        builder.loop(factor.size(1), j -> {
            Node diagonal = factor.at(builder, j, j);
            subject.require(diagonal.gt(0), "diagonal element {} is {}, but must be positive", j.plus(1), diagonal);
            builder.loop(j, i -> {
                Node x = factor.at(builder, i, j);
                subject.require(x.eq(0), "element [{},{}] is {}, but must be 0", i.plus(1), j.plus(1), x);
            });
        });
    }

    static void checkPositiveDefinite(Builder builder, Part.Subject subject, Tensor matrix) {
        builder.loop(
                matrix.size(0),
                i -> builder.loop(
                        i,
                        j -> subject.requireNear(
                                matrix.at(builder, i, j),
                                matrix.at(builder, j, i),
                                "it is not symmetric, as element [{},{}]",
                                i.plus(1),
                                j.plus(1))));
        Tensor factor = factor(builder, matrix);
        builder.loop(
                matrix.size(0),
                i -> subject.require(
                        factor.at(builder, i, i).gt(0), "it is not positive definite from row {} on", i.plus(1)));
    }

    private static Node rowProduct(Builder builder, Tensor factor, Node i, Node j, Node length) {
        return builder.sum(length, k -> factor.at(builder, i, k).times(factor.at(builder, j, k)));
    }
}
