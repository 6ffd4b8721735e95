package org.kemiri.internal.dist.multivariate;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Structure;

/**
 * A hidden Markov model. It is filtered in probabilities, which is fast, unless one that matters would underflow; then it
 * is filtered in logs. States count from 1 in results.
 */
public final class HiddenMarkov {
    private final Builder builder;
    private final Tensor logDensities;
    private final Tensor transition;
    private final UnaryOperator<Node> choice;
    private final Tensor initial;

    /**
     * @param logDensities of each observation (a column) in each state
     * @param transition whose rows are simplexes
     * @param initial the probabilities of the first state
     */
    public HiddenMarkov(Builder builder, String function, Tensor logDensities, Tensor transition, Tensor initial) {
        this(builder, function, logDensities, transition, time -> time, initial);
    }

    /** @param choice gives the place, among several transition matrices, of that for the move after a time */
    public HiddenMarkov(
            Builder builder,
            String function,
            Tensor logDensities,
            Tensor transition,
            UnaryOperator<Node> choice,
            Tensor initial) {
        this.builder = builder;
        this.choice = choice;
        Arguments call = new Arguments(builder, function);
        Node states =
                Sizes.square(builder, function, transition.rank() == 2 ? transition : transition.slice(0, Node.of(0)));
        call.sameSize("the rows of the log densities", logDensities.size(0), "the number of states", states);
        call.sameSize("the size of the initial probabilities", initial.size(0), "the number of states", states);
        this.transition = call.valid("the transition matrix", Structure.SIMPLEX, transition);
        this.logDensities = logDensities.stored(builder);
        this.initial = call.valid("the initial probabilities", Structure.SIMPLEX, initial);
    }

    public Node logLikelihood() {
        Variable result = builder.cell("logLikelihood", Node.of(0.0));
        filter(filter -> builder.set(result, filter.logLikelihood()));
        return builder.get(result);
    }

    /** The probability of each state at each time, given all the observations. */
    public Tensor smoothed() {
        Tensor smoothed = Tensor.allocate(builder, "smoothed", Type.REAL, logDensities.sizes(), 0);
        filter(filter -> filter.smooth(smoothed));
        return smoothed;
    }

    /** The log weight of each state at each time, given the observations at all other times. */
    public Tensor logContext() {
        return new Filter(builder, true, logDensities, transition, choice, initial).context();
    }

    /** A path of states drawn from their posterior. */
    public Tensor drawStates() {
        Tensor path = Tensor.allocate(builder, "path", Type.INT, List.of(logDensities.size(1)), 0);
        filter(filter -> filter.drawStates(path));
        return path;
    }

    private void filter(Consumer<Filter> use) {
        builder.ifElse(
                needsLogs().rarely(),
                () -> use.accept(new Filter(builder, true, logDensities, transition, choice, initial)),
                () -> use.accept(new Filter(builder, false, logDensities, transition, choice, initial)));
    }

    /**
     * If every move is possible and none is faint, a state that underflows is refilled at the next step by far more than
     * it lost. Only a model with impossible moves needs a trial pass.
     */
    private Node needsLogs() {
        Variable needed = builder.cell("needsLogs", hasFaint(transition).or(hasFaint(initial)));
        builder.ifThen(Reductions.min(builder, detached(transition)).eq(0), () -> {
            Filter trial =
                    new Filter(builder, false, detached(logDensities), detached(transition), choice, detached(initial));
            Node unsafe = trial.leftSafeRange();
            builder.set(needed, builder.get(needed).or(unsafe));
        });
        return builder.get(needed);
    }

    private Node hasFaint(Tensor probabilities) {
        return Reductions.sum(builder, probabilities.map(Type.INT, p -> p.gt(0).and(p.lt(Filter.SAFE))))
                .gt(0);
    }

    private static Tensor detached(Tensor values) {
        return values.map(Type.REAL, Node::detached);
    }
}
