package org.kemiri.internal.dist.multivariate;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** Multinomial counts whose probabilities are drawn from a Dirichlet distribution. */
public record DirichletMultinomial() implements MultivariateFamily {
    @Override
    public Types types() {
        return new Types("int[], vector", "vector, int => int[]");
    }

    @Override
    public void logDensity(Density density, Tensor y, List<Tensor> arguments) {
        Builder builder = density.builder();
        Tensor counts = Shapes.real(density.call().notNegative("counts", y));
        Tensor concentrations = density.call().positive("concentration", arguments.get(0));
        density.call().sameSize("the number of counts", counts.size(0), "of categories", concentrations.size(0));
        Node total = Reductions.sum(builder, counts);
        if (density.keeps()) {
            density.add(total.max(1).log());
            density.add(counts.map(Type.REAL, n -> n.max(1).log().negate()));
        }
        if (density.keeps(1)) {
            density.add(logBeta(total, Reductions.sum(builder, concentrations)));
            density.add(counts.zip(
                    Type.REAL, concentrations, (n, a) -> logBeta(n, a).negate()));
        }
    }

    private static Node logBeta(Node count, Node concentration) {
        return Node.select(count.eq(0), Node.of(0.0), Special.LBETA.of(count.max(1), concentration));
    }

    @Override
    public Tensor draw(Arguments call, List<Tensor> arguments) {
        return Multinomial.split(call, new Dirichlet().draw(call, arguments), arguments.get(1));
    }
}
