package org.kemiri.internal.dist.multivariate;

import java.util.List;
import org.kemiri.internal.dist.StandardDraws;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.linalg.Products;
import org.kemiri.internal.math.Elementary;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Structure;

/** A correlation matrix or its Cholesky factor, of density {@code det^(shape - 1)} (Lewandowski, Kurowicka, Joe 2009). */
public record Lkj(boolean ofFactor) implements MultivariateFamily {
    @Override
    public Types types() {
        return new Types(
                "matrix, real",
                "int, real => matrix",
                ofFactor ? Structure.CHOLESKY_FACTOR_CORR : Structure.CORR_MATRIX);
    }

    @Override
    public void logDensity(Density density, Tensor y, List<Tensor> arguments) {
        Builder builder = density.builder();
        Arguments call = density.call();
        Node shape = call.positive("the shape", arguments.get(0)).at(builder);
        Tensor matrix = y.stored(builder);
        Tensor factor = (ofFactor ? Spread.FACTOR : Spread.COVARIANCE).factor(call, "the variate", matrix);
        Node last = y.size(0).minus(1);
        if (!ofFactor) {
            builder.loop(y.size(0), i -> {
                Node one = matrix.at(builder, i, i);
                builder.require(
                        one.minus(1).abs().le(1e-8),
                        "{}: diagonal element {} of a correlation matrix must be 1, but is {}",
                        call.name(),
                        i.plus(1),
                        one);
            });
        }
        builder.loop(last, step -> {
            Node k = step.plus(1);
            if (density.keeps(1)) {
                Node logRatio = Special.LOG_RISING.of(shape.plus(last.minus(k).times(0.5)), k.times(0.5));
                density.add(logRatio.minus(k.times(0.5 * Elementary.LOG_PI)));
            }
            if (density.keepsAny()) {
                Node power = shape.times(2).minus(2);
                density.add((ofFactor ? power.plus(last.minus(k)) : power).times(factor.at(builder, k, k).log()));
            }
        });
    }

    /** The partial correlations of a C-vine are independent beta variates, and the transform's coordinates. */
    @Override
    public Tensor draw(Arguments call, List<Tensor> arguments) {
        Builder builder = call.builder();
        Node order = Sizes.atLeast(
                builder, call.name(), "the order", arguments.get(0).at(builder), 0);
        Node shape = call.positive("the shape", arguments.get(1)).at(builder);
        List<Node> sizes = List.of(order, order);
        Tensor free = Tensor.allocate(builder, "free", Type.REAL, Structure.CHOLESKY_FACTOR_CORR.freeSizes(sizes), 0);
        Variable next = builder.cell("next", Node.of(0));
        builder.loop(
                order,
                i -> builder.loop(i, j -> {
                    Node a = shape.plus(order.minus(j).minus(2).times(0.5));
                    free.set(
                            builder,
                            List.of(builder.get(next)),
                            StandardDraws.logOddsOfBeta(builder, a, a).times(0.5));
                    builder.add(next, Node.of(1));
                }));
        Tensor factor = Structure.CHOLESKY_FACTOR_CORR.constrain(builder, free, sizes, false);
        if (ofFactor) {
            return factor;
        }
        Tensor product = Products.timesOwnTranspose(builder, factor);
        return Shapes.matrix(order, order, (b, i, j) -> Node.select(i.eq(j), Node.of(1.0), product.at(b, i, j)));
    }
}
