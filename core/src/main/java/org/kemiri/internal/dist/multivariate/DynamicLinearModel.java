package org.kemiri.internal.dist.multivariate;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.linalg.Factorizations;
import org.kemiri.internal.linalg.Products;
import org.kemiri.internal.linalg.Solves;
import org.kemiri.internal.math.Elementary;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;

/**
 * Columns {@code y[t] ~ N(F' s[t], V)} of hidden states {@code s[t] ~ N(G s[t-1], W)} that start from {@code N(m0, C0)},
 * by the Kalman filter. The arguments are F, G, V (a matrix or its diagonal), W, m0 and C0.
 */
public record DynamicLinearModel() implements MultivariateFamily {
    @Override
    public Types types() {
        return new Types("matrix, matrix, matrix, vector|matrix, matrix, vector, matrix", "");
    }

    @Override
    public void logDensity(Density density, Tensor y, List<Tensor> arguments) {
        Builder builder = density.builder();
        Arguments call = density.call();
        String name = call.name();
        Tensor values = call.finite("y", y);
        Tensor design = Shapes.transpose(call.finite("F", arguments.get(0))).copy(builder);
        Tensor transition = call.finite("G", arguments.get(1));
        Tensor given = arguments.get(2);
        Tensor noise =
                covariance(call, "V", given.rank() == 1 ? Shapes.diagonalMatrix(builder, given) : given, y.size(0));
        Node states = Sizes.square(builder, name, transition);
        Tensor drift = covariance(call, "W", arguments.get(3), states);
        Tensor mean = call.finite("m0", arguments.get(4)).copy(builder);
        Tensor variance = covariance(call, "C0", arguments.get(5), states).copy(builder);
        call.sameSize("the columns of F", design.size(0), "the rows of y", y.size(0));
        call.sameSize("the rows of F", design.size(1), "the order of G", states);
        call.sameSize("the size of m0", mean.size(0), "the order of G", states);
        if (density.keeps()) {
            density.add(y.length().times(-Elementary.LOG_SQRT_TWO_PI));
        }
        if (!density.keepsAny()) {
            return;
        }
        builder.loop(y.size(1), t -> {
            Tensor expected = Products.multiply(builder, name, transition, mean);
            Tensor prior = sandwich(call, transition, variance, drift);
            Tensor factor = Factorizations.cholesky(
                    builder, name, "the variance of a forecast", sandwich(call, design, prior, noise));
            Tensor error =
                    values.slice(1, t).zip(Type.REAL, Products.multiply(builder, name, design, expected), Node::minus);
            Tensor white = Solves.lower(builder, name, factor, error);
            Tensor gain = Shapes.transpose(
                    Solves.lower(builder, name, factor, Products.multiply(builder, name, design, prior)));
            mean.assign(builder, expected.zip(Type.REAL, Products.multiply(builder, name, gain, white), Node::plus));
            variance.assign(builder, prior.zip(Type.REAL, Products.timesOwnTranspose(builder, gain), Node::minus));
            density.add(Solves.logDeterminantOfFactor(builder, factor).negate());
            density.add(white.map(Type.REAL, z -> z.square().times(-0.5)));
        });
    }

    /** {@code A C A' + D}. */
    private static Tensor sandwich(Arguments call, Tensor a, Tensor c, Tensor d) {
        Tensor product = Products.quadraticForm(call.builder(), call.name(), c, Shapes.transpose(a));
        return Products.symmetrize(call.builder(), product.zip(Type.REAL, d, Node::plus))
                .copy(call.builder());
    }

    /** A covariance may be singular here, as for a state that never changes. */
    private static Tensor covariance(Arguments call, String what, Tensor matrix, Node order) {
        Builder builder = call.builder();
        Tensor stored = call.finite(what, matrix);
        Factorizations.requireSymmetric(builder, call.name(), what, stored);
        call.sameSize("the order of " + what, stored.size(0), "the size of what it spreads", order);
        Node jitter =
                Reductions.max(builder, Shapes.diagonal(stored)).times(1e-12).max(Double.MIN_NORMAL);
        Factorizations.cholesky(
                builder, call.name(), what, Products.addToDiagonal(builder, what, stored, Tensor.scalar(jitter)));
        return stored;
    }
}
