package org.kemiri.internal.dist.multivariate;

import java.util.List;
import org.kemiri.internal.dist.Gamma;
import org.kemiri.internal.dist.StandardDraws;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Structure;

/** A simplex, given a concentration for each element. */
public record Dirichlet() implements MultivariateFamily {
    @Override
    public Types types() {
        return new Types("vectors, vectors", "vector => vector", Structure.SIMPLEX);
    }

    @Override
    public void logDensity(Density density, Tensor y, List<Tensor> arguments) {
        Builder builder = density.builder();
        Arguments call = density.call();
        Tensor concentrations = call.positive("concentration", arguments.get(0));
        call.sameSize(
                "the size of the variate", Arguments.width(y), "the concentration's", Arguments.width(concentrations));
        Tensor simplexes = call.valid("the variate", Structure.SIMPLEX, y);
        List<Node> observations = call.observations(List.of(Arguments.leading(y), Arguments.leading(concentrations)));
        Tensor.forEachIndex(builder, observations, at -> {
            Tensor alpha = Arguments.row(concentrations, at);
            Tensor simplex = Arguments.row(simplexes, at);
            Tensor powers = alpha.zip(Type.REAL, simplex, (a, p) -> a.minus(1).scale(p.log()));
            if (density.keeps(1)) {
                Node total = Reductions.sum(builder, alpha);
                builder.ifElse(
                        total.gt(Density.CANCELLING_TOTAL), () -> addAsGammas(density, simplex, alpha, total), () -> {
                            density.add(Special.LGAMMA.of(total));
                            density.add(alpha.map(
                                    Type.REAL, a -> Special.LGAMMA.of(a).negate()));
                            density.add(powers);
                        });
            } else if (density.keepsAny()) {
                density.add(powers);
            }
        });
    }

    /** Independent gamma variates, given that their sum is 1. */
    private static void addAsGammas(Density density, Tensor simplex, Tensor alpha, Node total) {
        density.add(simplex.zip(Type.REAL, alpha, (p, a) -> density.univariate(new Gamma(), p, a, total)));
        density.add(density.univariate(new Gamma(), Node.of(1.0), total, total).negate());
        density.add(total.times(Reductions.sum(density.builder(), simplex).minus(1)));
    }

    /** Works on logs, since gamma variates of small shape underflow, and stays inside the support. */
    @Override
    public Tensor draw(Arguments call, List<Tensor> arguments) {
        Builder builder = call.builder();
        Tensor concentrations = call.positive("concentration", arguments.get(0));
        Sizes.atLeast(builder, call.name(), "the size of the concentration", concentrations.size(0), 1);
        Tensor logs = concentrations
                .map(Type.REAL, a -> StandardDraws.logGamma(builder, a))
                .copy(builder);
        return Reductions.softmax(builder, logs).map(Type.REAL, p -> p.max(Double.MIN_NORMAL));
    }
}
