package org.kemiri.internal.dist.multivariate;

import java.util.List;
import java.util.Objects;
import org.kemiri.internal.dist.Families;
import org.kemiri.internal.dist.Vectorised;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.linalg.Products;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** A lognormal density for each standard deviation of a covariance matrix, times {@link Lkj} for its correlations. */
record LkjCovariance() implements Law {
    @Override
    public void logDensity(Density density, Tensor y, List<Tensor> arguments) {
        Builder builder = density.builder();
        Tensor matrix = density.call().finite("the variate", y);
        Tensor scales = Shapes.diagonal(matrix).map(Type.REAL, Node::sqrt).copy(builder);
        List<Boolean> isData = density.isData();
        Vectorised.addLogDensity(
                builder,
                density.cell(),
                Objects.requireNonNull(Families.named("lognormal")),
                scales,
                arguments.subList(0, 2),
                isData == null ? null : isData.subList(0, 3));
        Tensor correlations = Products.scaleBothSides(
                builder, density.call().name(), matrix, scales.map(Type.REAL, Node::reciprocal));
        new Lkj(false)
                .logDensity(density.regrouped(new int[] {0}, new int[] {3}), correlations, arguments.subList(2, 3));
    }
}
