package org.kemiri.internal.dist.multivariate;

import java.util.List;
import org.kemiri.internal.dist.Lognormal;
import org.kemiri.internal.dist.Vectorised;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.linalg.Products;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Structure;

/** A lognormal density for each standard deviation of a covariance matrix, times {@link Lkj} for its correlations. */
public record LkjCovariance() implements MultivariateFamily {
    @Override
    public Types types() {
        return new Types("matrix, vector, vector, real", "", Structure.COV_MATRIX);
    }

    @Override
    public void logDensity(Density density, Tensor y, List<Tensor> arguments) {
        Builder builder = density.builder();
        Arguments call = density.call();
        Tensor matrix = call.finite("the variate", y);
        Node order = Sizes.square(builder, call.name(), matrix);
        Tensor locations = call.finite("the location", arguments.get(0));
        Tensor spreads = call.positive("the scale", arguments.get(1));
        call.sameSize("the order of the variate", order, "the size of the location", locations.size(0));
        call.sameSize("the order of the variate", order, "the size of the scale", spreads.size(0));
        Tensor scales = Shapes.diagonal(matrix).map(Type.REAL, Node::sqrt).copy(builder);
        List<Boolean> isData = density.isData();
        Vectorised.addLogDensity(
                builder,
                density.cell(),
                new Lognormal(),
                scales,
                List.of(locations, spreads),
                isData == null ? null : isData.subList(0, 3));
        Tensor correlations =
                Products.scaleBothSides(builder, call.name(), matrix, scales.map(Type.REAL, Node::reciprocal));
        new Lkj(false)
                .logDensity(density.regrouped(new int[] {0}, new int[] {3}), correlations, arguments.subList(2, 3));
    }
}
