package org.kemiri.internal.dist.multivariate;

import java.util.List;
import org.kemiri.internal.dist.StandardDraws;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** The number of successes in independent trials, each with its own chance: a vector, or a row for each observation. */
public record PoissonBinomial(Event event) implements MultivariateFamily {
    /** Whose log probability stands for the density: how the number of successes compares with the variate. */
    enum Event {
        EQUAL,
        AT_MOST,
        ABOVE
    }

    public PoissonBinomial() {
        this(Event.EQUAL);
    }

    @Override
    public Types types() {
        return new Types("ints, vectors; ints, real[]", "vector|row_vector|real[] => int");
    }

    @Override
    public MultivariateFamily tail(boolean lower) {
        return new PoissonBinomial(lower ? Event.AT_MOST : Event.ABOVE);
    }

    @Override
    public void logDensity(Density density, Tensor y, List<Tensor> arguments) {
        Builder builder = density.builder();
        Arguments call = density.call();
        Tensor chances = call.probability("chances", arguments.get(0));
        Node trials = Arguments.width(chances);
        Tensor shared = chances.rank() == 1 && density.keeps(1) ? logMasses(builder, chances) : null;
        Tensor.forEachIndex(builder, call.observations(List.of(y.sizes(), Arguments.leading(chances))), at -> {
            Node count = y.at(builder, at);
            builder.require(
                    count.ge(0).and(count.le(trials)),
                    "{}: the count must be from 0 to {}, but is {}",
                    call.name(),
                    trials,
                    count);
            if (density.keeps(1)) {
                Tensor logs = shared != null ? shared : logMasses(builder, Arguments.row(chances, at));
                density.add(logProbability(builder, logs, count.min(trials).max(0)));
            }
        });
    }

    private Node logProbability(Builder builder, Tensor logs, Node count) {
        if (event == Event.EQUAL) {
            return logs.at(builder, count);
        }
        Node next = count.plus(1);
        Node atMost = Reductions.logSumExp(builder, Shapes.vector(next, (inner, k) -> logs.at(inner, k)));
        Node above = Reductions.logSumExp(
                builder, Shapes.vector(logs.size(0).minus(next), (inner, k) -> logs.at(inner, next.plus(k))));
        return event == Event.AT_MOST ? Stable.tail(atMost, above) : Stable.tail(above, atMost);
    }

    /** Of each count from 0, by adding one trial at a time. */
    private static Tensor logMasses(Builder builder, Tensor chances) {
        Tensor logs = Tensor.allocate(
                builder, "masses", Type.REAL, List.of(chances.size(0).plus(1)), 0);
        builder.loop(chances.size(0), done -> {
            Node chance = chances.at(builder, done);
            logs.set(builder, List.of(done.plus(1)), logs.at(builder, done).plus(Stable.log(chance)));
            builder.loop(done, step -> {
                Node k = done.minus(step);
                logs.set(builder, List.of(k), Stable.logMix(chance, logs.at(builder, k.minus(1)), logs.at(builder, k)));
            });
            logs.set(builder, List.of(Node.of(0)), logs.at(builder, Node.of(0)).plus(Stable.log1m(chance)));
        });
        return logs;
    }

    @Override
    public Tensor draw(Arguments call, List<Tensor> arguments) {
        Builder builder = call.builder();
        Tensor chances = call.probability("chances", arguments.get(0));
        return Tensor.scalar(Reductions.sum(
                builder,
                chances.map(Type.INT, chance -> StandardDraws.uniform(builder).lt(chance))));
    }
}
