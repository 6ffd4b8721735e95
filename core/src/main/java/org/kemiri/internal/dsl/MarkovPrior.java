package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.dist.multivariate.HiddenMarkov;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sorting;
import org.kemiri.internal.tensor.Tensor;

/**
 * The prior of a discrete unknown that is a Markov chain. The chains of a panel are laid end to end as one, whose move into
 * a group's first row forgets the state before.
 */
final class MarkovPrior {
    private final Declaration unknown;
    private final States states;
    private final @Nullable Panel panel;
    private final EventLaw first;
    private final EventLaw later;

    MarkovPrior(Declaration unknown, States states) {
        this.unknown = unknown;
        this.states = states;
        panel = unknown.law().panel;
        first = new EventLaw(unknown, unknown.law().parts.get(0));
        later = new EventLaw(unknown, unknown.law().parts.get(1));
    }

    /** What a term must read to run it, besides the range of the states. */
    List<Term> inputs() {
        List<Term> inputs = new ArrayList<>(first.inputs());
        inputs.addAll(later.inputs());
        inputs.addAll(panel == null ? List.of() : List.of(panel.index()));
        return inputs;
    }

    /** @param table the log weight of each state (a row) at each element */
    Pass given(Builder builder, Map<Term, Tensor> inputs, Tensor table) {
        return new Pass(builder, inputs, table);
    }

    /** The chain given all else. Its results are in the order of the elements. */
    final class Pass {
        private final Builder builder;
        private final Map<Term, Tensor> in;
        private final Node least;
        private final Node count;
        private final Node steps;

        /** The element that each step visits; null if they come in their own order. */
        private final @Nullable Tensor order;

        private final HiddenMarkov model;

        private Pass(Builder builder, Map<Term, Tensor> in, Tensor table) {
            this.builder = builder;
            this.in = in;
            least = states.least().in(in).at(builder);
            count = states.axis().size(builder, in);
            steps = table.size(1);
            order = panel == null
                    ? null
                    : Sorting.order(
                            builder, unknown.name, Shapes.real(panel.index().in(in)), false);
            first.prepare(builder, in);
            later.prepare(builder, in);
            model = model(
                    order == null
                            ? table
                            : Shapes.matrix(count, steps, (b, k, step) -> table.at(b, k, element(b, step))));
        }

        private Node element(Builder within, Node step) {
            return order == null ? step : order.at(within, step);
        }

        private Node after(Node step) {
            return element(builder, step.plus(1).min(steps.minus(1)));
        }

        /** Whether the move after a step leads out of its group. */
        private Node restarts(Node step) {
            if (panel == null) {
                return Node.of(0);
            }
            Tensor index = panel.index().in(in);
            return index.at(builder, element(builder, step))
                    .eq(index.at(builder, after(step)))
                    .not()
                    .or(step.plus(1).ge(steps));
        }

        /** Moves that are the same at every step need one matrix, and in a panel another for the restarts. */
        private HiddenMarkov model(Tensor table) {
            boolean isUniform = later.isUniform() && (panel == null || first.isUniform());
            Node matrices = isUniform ? Node.of(panel == null ? 1 : 2) : steps.max(1);
            Tensor start = Tensor.allocate(builder, "first", Type.REAL, List.of(count), 0);
            Tensor moves = Tensor.allocate(builder, "transition", Type.REAL, List.of(matrices, count, count), 0);
            builder.ifElse(
                    steps.gt(0),
                    () -> {
                        start.assign(builder, chances(first, element(builder, Node.of(0)), List.of()));
                        builder.loop(
                                matrices,
                                number -> fill(
                                        moves.slice(0, number),
                                        after(number),
                                        isUniform && panel != null ? number.eq(1) : restarts(number)));
                    },
                    () -> List.of(start, moves)
                            .forEach(unused -> unused.assign(builder, Tensor.scalar(count.reciprocal()))));
            if (isUniform && panel == null) {
                return new HiddenMarkov(builder, unknown.name, table, moves.slice(0, Node.of(0)), start);
            }
            UnaryOperator<Node> choice = isUniform ? this::restarts : step -> step;
            return new HiddenMarkov(builder, unknown.name, table, moves, choice, start);
        }

        private void fill(Tensor matrix, Node element, Node restarts) {
            builder.loop(
                    count,
                    from -> builder.ifElse(
                            restarts,
                            () -> matrix.slice(0, from).assign(builder, chances(first, element, List.of())),
                            () -> matrix.slice(0, from)
                                    .assign(builder, chances(later, element, List.of(from.plus(least))))));
        }

        private Tensor chances(EventLaw step, Node element, List<Node> last) {
            return step.logProbabilities(builder, in, List.of(element), last, least, count)
                    .map(Type.REAL, Node::exp);
        }

        Node logLikelihood() {
            return model.logLikelihood();
        }

        Tensor smoothed() {
            return byElement(model.smoothed());
        }

        Tensor logContext() {
            return byElement(model.logContext());
        }

        Tensor draw() {
            return byElement(model.drawStates());
        }

        /** @param byStep whose last axis is that of the steps */
        private Tensor byElement(Tensor byStep) {
            if (order == null) {
                return byStep;
            }
            int last = byStep.rank() - 1;
            Tensor result = Tensor.allocate(builder, "by_element", byStep.type(), byStep.sizes(), 0);
            builder.loop(
                    steps,
                    step -> result.slice(last, element(builder, step)).assign(builder, byStep.slice(last, step)));
            return result;
        }
    }
}
