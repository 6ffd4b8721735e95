package org.kemiri.internal.dist.multivariate;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.linalg.Products;
import org.kemiri.internal.math.Elementary;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** A matrix whose rows are normal about zero, with one kernel matrix over a precision for each row. */
public record MultiGp(Spread spread) implements MultivariateFamily {
    @Override
    public Types types() {
        return new Types("matrix, matrix, vector", "");
    }

    @Override
    public void logDensity(Density density, Tensor y, List<Tensor> arguments) {
        Builder builder = density.builder();
        Arguments call = density.call();
        Tensor factor = spread.factor(call, "the kernel matrix", arguments.get(0));
        Tensor precisions = call.positive("inverse scale", arguments.get(1));
        Tensor values = call.finite("the variate", y);
        call.sameSize("the rows of the variate", y.size(0), "the inverse scales", precisions.size(0));
        call.sameSize("the columns of the variate", y.size(1), "the order of the kernel matrix", factor.size(0));
        if (density.keeps()) {
            density.add(y.length().times(-Elementary.LOG_SQRT_TWO_PI));
        }
        if (density.keeps(1)) {
            density.add(spread.logScale(builder, factor).times(y.size(0)).negate());
        }
        if (density.keeps(2)) {
            density.add(
                    Reductions.sumOfLogs(builder, precisions).times(y.size(1)).times(0.5));
        }
        if (density.keepsAny()) {
            Tensor squares = spread.whiten(call, factor, Shapes.transpose(values))
                    .map(Type.REAL, z -> z.square().times(-0.5));
            density.add(Products.scaleColumns(builder, call.name(), squares, precisions));
        }
    }
}
