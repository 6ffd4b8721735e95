package org.kemiri.internal.dist.multivariate;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Structure;

/** A hidden Markov model that has been filtered forwards. States count from 1 in results. */
public final class HiddenMarkov {
    private final Builder builder;
    private final Tensor transition;

    /** The probability of each state (a row) at each time, given the observations before that time. */
    private final Tensor predicted;

    /** Likewise, given those up to and including that time. */
    private final Tensor filtered;

    private final Node logLikelihood;

    /**
     * @param logDensities of each observation (a column) in each state
     * @param transition whose rows are simplexes
     * @param initial the probabilities of the first state
     */
    public HiddenMarkov(Builder builder, String function, Tensor logDensities, Tensor transition, Tensor initial) {
        this.builder = builder;
        Arguments call = new Arguments(builder, function);
        Node states = Sizes.square(builder, function, transition);
        Node times = logDensities.size(1);
        call.sameSize("the rows of the log densities", logDensities.size(0), "the number of states", states);
        call.sameSize("the size of the initial probabilities", initial.size(0), "the number of states", states);
        this.transition = call.valid("the transition matrix", Structure.SIMPLEX, transition);
        Tensor logs = logDensities.stored(builder);
        predicted = Tensor.allocate(builder, "predicted", Type.REAL, List.of(states, times.plus(1)), 0);
        filtered = Tensor.allocate(builder, "filtered", Type.REAL, logs.sizes(), 0);
        predicted
                .slice(1, Node.of(0))
                .assign(builder, call.valid("the initial probabilities", Structure.SIMPLEX, initial));
        logLikelihood = builder.sum(times, t -> {
            Mixture mixture = Mixture.of(builder, predicted.slice(1, t), logs.slice(1, t));
            Tensor now = filtered.slice(1, t);
            now.assign(builder, mixture.responsibilities());
            predicted
                    .slice(1, t.plus(1))
                    .assign(
                            builder,
                            Shapes.vector(
                                    states,
                                    (b, k) -> b.sum(states, j -> now.at(b, j).times(this.transition.at(b, j, k)))));
            return mixture.logDensity();
        });
    }

    public Node logLikelihood() {
        return logLikelihood;
    }

    /** The probability of each state at each time, given all the observations. */
    public Tensor smoothed() {
        Node states = filtered.size(0);
        Tensor smoothed = filtered.copy(builder);
        Node last = filtered.size(1).minus(1);
        builder.loop(last, step -> {
            Node next = last.minus(step);
            Tensor ratios = smoothed.slice(1, next)
                    .zip(Type.REAL, predicted.slice(1, next), (s, p) -> Node.select(p.eq(0), Node.of(0.0), s.div(p)))
                    .copy(builder);
            Tensor support = Shapes.vector(
                    states, (b, j) -> b.sum(states, k -> transition.at(b, j, k).times(ratios.at(b, k))));
            Node t = next.minus(1);
            smoothed.slice(1, t).assign(builder, filtered.slice(1, t).zip(Type.REAL, support, Node::times));
        });
        return smoothed;
    }

    /** A path of states drawn from their posterior, from the last backwards. */
    public Tensor drawStates() {
        Node times = filtered.size(1);
        Tensor path = Tensor.allocate(builder, "path", Type.INT, List.of(times), 0);
        Variable next = builder.cell("next", Node.of(0));
        builder.loop(times, step -> {
            Node t = times.minus(step).minus(1);
            Tensor weights = filtered.slice(1, t)
                    .zip(
                            Type.REAL,
                            transition.slice(1, builder.get(next)),
                            (p, move) -> Node.select(step.eq(0), p, p.times(move)));
            Node state = Categorical.pick(builder, weights);
            builder.set(next, state);
            path.set(builder, List.of(t), state.plus(1));
        });
        return path;
    }
}
