package org.kemiri.internal.dist.multivariate;

import java.util.List;
import java.util.function.UnaryOperator;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** The forward pass of a {@link HiddenMarkov} model and what follows from it, in probabilities or in their logs. */
final class Filter {
    /** A product of three probabilities of this size does not underflow. */
    static final double SAFE = 1e-100;

    private static final Node NEVER = Node.of(Double.NEGATIVE_INFINITY);

    private final Builder builder;
    private final boolean inLogs;
    private final Tensor logDensities;
    private final Tensor transition;
    private final UnaryOperator<Node> choice;
    private final Tensor initial;
    private final Node states;
    private final Node times;

    /** The probability of each state (a row) at each time, given the observations before that time. */
    private final Tensor predicted;

    /** Likewise, given those up to and including that time. */
    private final Tensor filtered;

    private final Variable leastTotal;
    private final Node logLikelihood;

    Filter(
            Builder builder,
            boolean inLogs,
            Tensor logDensities,
            Tensor transition,
            UnaryOperator<Node> choice,
            Tensor initial) {
        this.choice = choice;
        this.builder = builder;
        this.inLogs = inLogs;
        this.logDensities = logDensities;
        this.transition = held(transition).stored(builder);
        this.initial = initial;
        leastTotal = builder.cell("leastTotal", Node.of(1.0));
        states = initial.size(0);
        times = logDensities.size(1);
        predicted = Tensor.allocate(builder, "predicted", Type.REAL, List.of(states, times.plus(1)), 0);
        filtered = Tensor.allocate(builder, "filtered", Type.REAL, logDensities.sizes(), 0);
        predicted.slice(1, Node.of(0)).assign(builder, held(initial));
        logLikelihood = builder.sum(times, t -> {
            Node logDensity = observe(t);
            predicted
                    .slice(1, t.plus(1))
                    .assign(
                            builder,
                            Shapes.vector(
                                    states,
                                    (b, k) -> dot(
                                            b,
                                            filtered.slice(1, t),
                                            movesAfter(t).slice(1, k))));
            return logDensity;
        });
    }

    private Tensor movesAfter(Node t) {
        return transition.rank() == 2 ? transition : transition.slice(0, choice.apply(t));
    }

    private Node observe(Node t) {
        Tensor prior = predicted.slice(1, t);
        Tensor logs = logDensities.slice(1, t);
        if (!inLogs) {
            // A shift that does not wait for the time before takes the exponentials out of the recursion.
            Tensor possible = initial.map(Type.REAL, p -> Node.select(t.eq(0), p, Node.of(1.0)));
            WeightedSum mixture = WeightedSum.of(builder, prior, possible, logs);
            builder.set(leastTotal, builder.get(leastTotal).min(mixture.total().detached()));
            filtered.slice(1, t).assign(builder, mixture.responsibilities());
            return mixture.logDensity();
        }
        Tensor joint = prior.zip(Type.REAL, logs, Node::plus).copy(builder);
        Node total = Reductions.logSumExp(builder, joint);
        filtered.slice(1, t).assign(builder, joint.map(Type.REAL, log -> over(log, total)));
        return total;
    }

    Node logLikelihood() {
        return logLikelihood;
    }

    /**
     * Of a pass in probabilities: whether a possible state came near underflow, or the derivative in an impossible one
     * near overflow.
     */
    Node leftSafeRange() {
        Variable faint = builder.cell("faint", builder.get(leastTotal).lt(SAFE));
        Node gain = builder.sum(times, t -> {
            Variable possible = builder.cell("possible", NEVER);
            Variable any = builder.cell("any", NEVER);
            builder.loop(states, k -> {
                Node log = logDensities.at(builder, k, t);
                Node live = predicted.at(builder, k, t).gt(0).and(log.gt(NEVER));
                builder.set(
                        faint,
                        builder.get(faint)
                                .or(live.and(filtered.at(builder, k, t).lt(SAFE))));
                builder.set(possible, builder.get(possible).max(Node.select(live, log, NEVER)));
                builder.set(any, builder.get(any).max(log));
            });
            return builder.get(any).minus(builder.get(possible));
        });
        return builder.get(faint).or(gain.gt(-Math.log(SAFE)));
    }

    /** Writes the probability of each state at each time, given all the observations. */
    void smooth(Tensor result) {
        Tensor smoothed = filtered.copy(builder);
        Node last = times.minus(1);
        builder.loop(last, step -> {
            Node next = last.minus(step);
            Tensor ratios = smoothed.slice(1, next)
                    .zip(Type.REAL, predicted.slice(1, next), this::over)
                    .copy(builder);
            Node t = next.minus(1);
            Tensor support =
                    Shapes.vector(states, (b, j) -> dot(b, movesAfter(t).slice(0, j), ratios));
            smoothed.slice(1, t).assign(builder, filtered.slice(1, t).zip(Type.REAL, support, this::times));
        });
        result.assign(builder, inLogs ? smoothed.map(Type.REAL, Node::exp) : smoothed);
    }

    /** Of a pass in logs: the weight of each state at each time, given the observations at all other times. */
    Tensor context() {
        Tensor context = predicted.range(1, Node.of(0), times).copy(builder);
        Tensor future = Tensor.allocate(builder, "future", Type.REAL, List.of(states), 0);
        builder.loop(times.minus(1), step -> {
            Node t = times.minus(step).minus(2);
            Tensor next = Reductions.logSoftmax(
                            builder, future.zip(Type.REAL, logDensities.slice(1, t.plus(1)), Node::plus))
                    .copy(builder);
            future.assign(
                    builder,
                    Shapes.vector(states, (b, j) -> dot(b, movesAfter(t).slice(0, j), next)));
            context.slice(1, t).assign(builder, context.slice(1, t).zip(Type.REAL, future, Node::plus));
        });
        return context;
    }

    /** Writes a path of states drawn from their posterior, from the last backwards. */
    void drawStates(Tensor path) {
        Variable next = builder.cell("next", Node.of(0));
        builder.loop(times, step -> {
            Node t = times.minus(step).minus(1);
            Tensor weights = filtered.slice(1, t)
                    .zip(
                            Type.REAL,
                            movesAfter(t).slice(1, builder.get(next)),
                            (p, move) -> Node.select(step.eq(0), p, times(p, move)));
            Node state = Categorical.pick(builder, inLogs ? Reductions.softmax(builder, weights) : weights);
            builder.set(next, state);
            path.set(builder, List.of(t), state.plus(1));
        });
    }

    private Tensor held(Tensor probabilities) {
        return inLogs ? new Categorical(false).logProbabilities(builder, probabilities) : probabilities;
    }

    private Node times(Node left, Node right) {
        return inLogs ? left.plus(right) : left.times(right);
    }

    /** Nothing over nothing is nothing. */
    private Node over(Node part, Node whole) {
        Node nothing = inLogs ? NEVER : Node.of(0.0);
        return Node.select(whole.eq(nothing), nothing, inLogs ? part.minus(whole) : part.div(whole));
    }

    private Node dot(Builder within, Tensor left, Tensor right) {
        Tensor products = left.zip(Type.REAL, right, this::times);
        return inLogs ? Reductions.logSumExp(within, products) : Reductions.sum(within, products);
    }
}
