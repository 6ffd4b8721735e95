package org.kemiri.internal.dist.multivariate;

import java.util.List;
import org.kemiri.internal.dist.StandardDraws;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Structure;

/** One of several categories, given their probabilities or logits: a vector, or a row for each observation. */
public record Categorical(boolean byLogits) implements MultivariateFamily {
    @Override
    public Types types() {
        return new Types("ints, vector", "vector => int");
    }

    @Override
    public void logDensity(Density density, Tensor y, List<Tensor> arguments) {
        Builder builder = density.builder();
        Arguments call = density.call();
        Tensor weights = check(call, arguments.get(0));
        List<Node> observations = call.observations(List.of(y.sizes(), Arguments.leading(weights)));
        // With one vector for many observations, the logs are taken once for each category.
        Tensor shared = weights.rank() == 1 && y.rank() == 1
                ? logProbabilities(builder, weights).copy(builder)
                : null;
        Tensor.forEachIndex(builder, observations, at -> {
            Node category = call.category(y.at(builder, at), Arguments.width(weights));
            if (density.keeps(1)) {
                Tensor logs = shared != null ? shared : logProbabilities(builder, Arguments.row(weights, at));
                density.add(logs.at(builder, category));
            }
        });
    }

    Tensor check(Arguments call, Tensor weights) {
        Sizes.atLeast(call.builder(), call.name(), "the number of categories", Arguments.width(weights), 1);
        return byLogits ? call.logits(weights) : call.valid("probabilities", Structure.SIMPLEX, weights);
    }

    Tensor logProbabilities(Builder builder, Tensor weights) {
        // The select keeps the log of an impossible category that never occurs from spoiling the derivative.
        return byLogits
                ? Reductions.logSoftmax(builder, weights)
                : weights.map(Type.REAL, p -> Node.select(p.eq(0), Node.of(Double.NEGATIVE_INFINITY), p.log()));
    }

    Tensor probabilities(Builder builder, Tensor weights) {
        return byLogits ? Reductions.softmax(builder, weights) : weights;
    }

    @Override
    public Tensor draw(Arguments call, List<Tensor> arguments) {
        Tensor weights = check(call, arguments.get(0));
        return Tensor.of(
                Type.INT,
                Arguments.leading(weights),
                (builder, at) -> pick(builder, probabilities(builder, Arguments.row(weights, at)))
                        .plus(1));
    }

    /** A position, from 0, drawn in proportion to weights. One of weight 0 is never drawn. */
    static Node pick(Builder builder, Tensor weights) {
        Tensor sums = Reductions.cumulativeSum(builder, weights);
        Node point = StandardDraws.uniform(builder)
                .times(sums.at(builder, sums.size(0).minus(1)));
        return Reductions.sum(builder, sums.map(Type.INT, sum -> sum.lt(point)));
    }
}
