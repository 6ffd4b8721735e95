package org.kemiri.internal.dist.multivariate;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.dist.StandardDraws;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.linalg.Products;
import org.kemiri.internal.math.Elementary;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** The multivariate normal family. The variate and the location are each a vector, or have a row per observation. */
public record MultiNormal(Spread spread) implements MultivariateFamily {
    @Override
    public Types types() {
        return new Types("vectors, vectors, matrix", "vectors, matrix => vector draws");
    }

    @Override
    public void logDensity(Density density, Tensor y, List<Tensor> arguments) {
        Tensor factor = factor(density.call(), arguments.get(1));
        Tensor residuals = residuals(density.call(), y, arguments.get(0), factor);
        if (density.keeps()) {
            density.add(residuals.length().times(-Elementary.LOG_SQRT_TWO_PI));
        }
        if (density.keeps(2)) {
            density.add(spread.logScale(density.builder(), factor)
                    .times(Products.columns(residuals))
                    .negate());
        }
        if (density.keepsAny()) {
            density.add(spread.whiten(density.call(), factor, residuals)
                    .map(Type.REAL, z -> z.square().times(-0.5)));
        }
    }

    Tensor factor(Arguments call, Tensor matrix) {
        String what = spread == Spread.PRECISION
                ? "the precision matrix"
                : spread == Spread.FACTOR ? "the Cholesky factor" : "the covariance matrix";
        return spread.factor(call, what, matrix);
    }

    /** A vector, or a matrix with a column for each observation. */
    static Tensor residuals(Arguments call, Tensor y, Tensor location, Tensor factor) {
        Node size = Arguments.width(y);
        call.sameSize("the size of the variate", size, "the location's", Arguments.width(location));
        call.sameSize("the size of the variate", size, "the order of the matrix", factor.size(0));
        List<Node> sizes = new ArrayList<>(List.of(size));
        sizes.addAll(call.observations(List.of(Arguments.leading(y), Arguments.leading(location))));
        Tensor values = call.notNaN("the variate", y);
        Tensor means = call.finite("the location", location);
        return Tensor.of(Type.REAL, sizes, (builder, at) -> {
            List<Node> observation = at.subList(1, at.size());
            Node value = Arguments.row(values, observation).at(builder, at.get(0));
            return value.minus(Arguments.row(means, observation).at(builder, at.get(0)));
        });
    }

    @Override
    public Tensor draw(Arguments call, List<Tensor> arguments) {
        Tensor location = call.finite("the location", arguments.get(0));
        return location.zip(Type.REAL, noise(call, location, arguments.get(1)), Node::plus);
    }

    /** Draws about zero, with the sizes of the location. */
    Tensor noise(Arguments call, Tensor location, Tensor matrix) {
        Tensor factor = factor(call, matrix);
        call.sameSize("the size of the location", Arguments.width(location), "the order of the matrix", factor.size(0));
        Tensor white = Tensor.of(
                Type.REAL, Shapes.transpose(location).sizes(), (builder, at) -> StandardDraws.normal(builder));
        return Shapes.transpose(spread.colour(call, factor, white.copy(call.builder())));
    }
}
