package org.kemiri.internal.dist.multivariate;

import java.util.List;
import org.kemiri.internal.dist.Poisson;
import org.kemiri.internal.dist.StandardDraws;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** The counts of categories, given their probabilities or logits. */
public record Multinomial(boolean byLogits) implements MultivariateFamily {
    @Override
    public Types types() {
        return new Types("int[], vector", "vector, int => int[]");
    }

    @Override
    public void logDensity(Density density, Tensor y, List<Tensor> arguments) {
        Builder builder = density.builder();
        Categorical single = new Categorical(byLogits);
        Tensor counts = density.call().notNegative("counts", y);
        Tensor weights = single.check(density.call(), arguments.get(0));
        density.call().sameSize("the number of counts", counts.size(0), "of categories", weights.size(0));
        Runnable powers =
                () -> density.add(counts.zip(Type.REAL, single.logProbabilities(builder, weights), Node::scale));
        if (density.keeps()) {
            Node total = Reductions.sum(builder, Shapes.real(counts));
            builder.ifElse(
                    total.gt(Density.CANCELLING_TOTAL).and(isOrdinary(builder, weights)),
                    () -> addAsPoissons(density, counts, single.probabilities(builder, weights), total),
                    () -> {
                        density.add(Special.LGAMMA.of(total.plus(1)));
                        density.add(counts.map(
                                Type.REAL, n -> Special.LGAMMA.of(n.plus(1.0)).negate()));
                        powers.run();
                    });
        } else if (density.keeps(1)) {
            powers.run();
        }
    }

    /** Whether no probability would underflow on its way from a logit. */
    private Node isOrdinary(Builder builder, Tensor weights) {
        Tensor logits = weights.map(Type.REAL, Node::detached);
        return byLogits
                ? Reductions.max(builder, logits)
                        .minus(Reductions.min(builder, logits))
                        .lt(600)
                : Node.of(1);
    }

    /** Independent Poisson counts, given their total. */
    private static void addAsPoissons(Density density, Tensor counts, Tensor probabilities, Node total) {
        density.add(counts.zip(
                Type.REAL, probabilities, (n, p) -> density.univariate(new Poisson(false), n, total.times(p))));
        density.add(density.univariate(new Poisson(false), total, total).negate());
        density.add(total.times(Reductions.sum(density.builder(), probabilities).minus(1)));
    }

    @Override
    public Tensor draw(Arguments call, List<Tensor> arguments) {
        Categorical single = new Categorical(byLogits);
        return split(
                call, single.probabilities(call.builder(), single.check(call, arguments.get(0))), arguments.get(1));
    }

    /** Each count is binomial, given those before it. */
    static Tensor split(Arguments call, Tensor probabilities, Tensor total) {
        Builder builder = call.builder();
        Variable left =
                builder.cell("left", call.notNegative("the total count", total).at(builder));
        Tensor tails = Shapes.reverse(Reductions.cumulativeSum(builder, Shapes.reverse(probabilities)));
        Tensor counts = Tensor.allocate(builder, "counts", Type.INT, probabilities.sizes(), 0);
        builder.loop(counts.size(0), k -> {
            Node trials = builder.get(left);
            builder.ifThen(trials.gt(0), () -> {
                Node chance = probabilities.at(builder, k).div(tails.at(builder, k));
                Node count = StandardDraws.binomial(builder, trials, chance).toInt();
                counts.set(builder, List.of(k), count);
                builder.set(left, trials.minus(count));
            });
        });
        return counts;
    }
}
