package org.kemiri.internal.dist.multivariate;

import java.util.List;
import org.kemiri.internal.dist.StandardDraws;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.linalg.Products;
import org.kemiri.internal.linalg.Solves;
import org.kemiri.internal.math.Elementary;
import org.kemiri.internal.tensor.Composites;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Structure;

/** The Wishart and inverse Wishart families, of matrices or of Cholesky factors, given degrees of freedom and a scale. */
public record Wishart(boolean inverse, Spread spread) implements MultivariateFamily {
    @Override
    public Types types() {
        return new Types(
                "matrix, real, matrix",
                "real, matrix => matrix",
                spread == Spread.FACTOR ? Structure.CHOLESKY_FACTOR_COV : Structure.COV_MATRIX);
    }

    @Override
    public void logDensity(Density density, Tensor y, List<Tensor> arguments) {
        Builder builder = density.builder();
        Arguments call = density.call();
        Tensor scale = spread.factor(call, "the scale", arguments.get(1));
        Tensor variate = spread.factor(call, "the variate", y);
        Node order = scale.size(0);
        call.sameSize("the order of the variate", y.size(0), "the scale's", order);
        Node freedom = freedom(call, arguments.get(0), order);
        Node signed = inverse ? freedom.negate() : freedom;
        // Stan keeps different constants in each of the four forms.
        boolean ofFactor = spread == Spread.FACTOR;
        boolean whole = ofFactor && density.keepsAny();
        if (density.keeps(1)) {
            density.add(Composites.logMultivariateGamma(builder, order, freedom.times(0.5))
                    .negate());
            density.add(order.times(ofFactor ? Elementary.LOG_TWO : 0));
        }
        if (density.keeps(1) || (inverse && !ofFactor && density.keeps(2))) {
            density.add(freedom.times(order).times(-0.5 * Elementary.LOG_TWO));
        }
        if (whole || density.keeps(1, 2)) {
            density.add(
                    signed.times(Solves.logDeterminantOfFactor(builder, scale)).negate());
        }
        if (whole || density.keeps(0, 1) || (inverse && density.keeps(2))) {
            builder.loop(
                    order,
                    i -> density.add(
                            signed.minus(ofFactor ? i : order).minus(1).times(variate.at(builder, i, i).log())));
        }
        if (whole || density.keeps(0, 2)) {
            Tensor ratio = Solves.lower(builder, call.name(), inverse ? variate : scale, inverse ? scale : variate);
            density.add(ratio.map(Type.REAL, z -> z.square().times(-0.5)));
        }
    }

    private static Node freedom(Arguments call, Tensor argument, Node order) {
        Node freedom = argument.at(call.builder());
        call.builder()
                .require(
                        freedom.gt(order.minus(1)).and(freedom.isFinite()),
                        "{}: the degrees of freedom must be finite and above {}, but are {}",
                        call.name(),
                        order.minus(1),
                        freedom);
        return freedom;
    }

    /** By Bartlett's decomposition, whose diagonal runs the other way for the inverse family. */
    @Override
    public Tensor draw(Arguments call, List<Tensor> arguments) {
        Builder builder = call.builder();
        Tensor scale = spread.factor(call, "the scale", arguments.get(1));
        Node order = scale.size(0);
        Node freedom = freedom(call, arguments.get(0), order);
        Tensor bartlett = Tensor.allocate(builder, "bartlett", Type.REAL, scale.sizes(), 0);
        builder.loop(order, i -> {
            builder.loop(i, j -> bartlett.set(builder, List.of(i, j), StandardDraws.normal(builder)));
            Node shape = freedom.minus(inverse ? order.minus(i).minus(1) : i).times(0.5);
            Node logChiSquare = StandardDraws.logGamma(builder, shape).plus(Elementary.LOG_TWO);
            bartlett.set(builder, List.of(i, i), logChiSquare.times(0.5).exp());
        });
        Tensor factor = inverse
                ? Shapes.transpose(Solves.lowerTransposed(builder, call.name(), bartlett, Shapes.transpose(scale)))
                : Products.multiply(builder, call.name(), scale, bartlett);
        return spread == Spread.FACTOR ? factor : Products.timesOwnTranspose(builder, factor);
    }
}
