package org.kemiri.internal.dist.multivariate;

import java.util.List;
import org.kemiri.internal.dist.StandardDraws;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.linalg.Products;
import org.kemiri.internal.math.Elementary;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** The multivariate Student-t family: degrees of freedom, then the arguments of {@link MultiNormal}. */
public record MultiStudentT(Spread spread) implements MultivariateFamily {
    @Override
    public Types types() {
        return new Types("vectors, real, vectors, matrix", "real, vectors, matrix => vector draws");
    }

    @Override
    public void logDensity(Density density, Tensor y, List<Tensor> arguments) {
        Builder builder = density.builder();
        Arguments call = density.call();
        Node freedom = call.positive("the degrees of freedom", arguments.get(0)).at(builder);
        Tensor factor = new MultiNormal(spread).factor(call, arguments.get(2));
        Tensor residuals = MultiNormal.residuals(call, y, arguments.get(1), factor);
        Node count = Products.columns(residuals);
        Node halfSize = residuals.size(0).times(0.5);
        if (density.keeps()) {
            density.add(halfSize.times(count).times(-Elementary.LOG_PI));
        }
        if (density.keeps(1)) {
            Node logRatio = Special.LOG_RISING.of(freedom.times(0.5), halfSize);
            density.add(logRatio.minus(halfSize.times(freedom.log())).times(count));
        }
        if (density.keeps(3)) {
            density.add(spread.logScale(builder, factor).times(count).negate());
        }
        if (density.keepsAny()) {
            Tensor rows = Shapes.transpose(spread.whiten(call, factor, residuals));
            Node power = freedom.times(0.5).plus(halfSize).negate();
            Tensor.forEachIndex(builder, Arguments.leading(rows), at -> {
                Node squares = Reductions.sumOfSquares(builder, Arguments.row(rows, at));
                density.add(power.times(squares.div(freedom).log1p()));
            });
        }
    }

    @Override
    public Tensor draw(Arguments call, List<Tensor> arguments) {
        Builder builder = call.builder();
        Node shape = call.positive("the degrees of freedom", arguments.get(0))
                .at(builder)
                .times(0.5);
        Tensor location = call.finite("the location", arguments.get(1));
        Tensor noise = new MultiNormal(spread).noise(call, location, arguments.get(2));
        Tensor scales = Tensor.of(
                Type.REAL,
                Arguments.leading(location),
                (b, at) -> shape.log()
                        .minus(StandardDraws.logGamma(b, shape))
                        .times(0.5)
                        .exp());
        Tensor spreadOut = Shapes.repeat(builder, scales, scales.rank(), Arguments.width(location));
        return location.zip(Type.REAL, noise.zip(Type.REAL, spreadOut, Node::times), Node::plus);
    }
}
