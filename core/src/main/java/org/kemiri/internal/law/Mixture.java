package org.kemiri.internal.law;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Bounds;

/**
 * A mixture of any number of laws of one form. Its own argument is the vector of their log probabilities.
 *
 * @param varies for each argument of the form, whether it has a value for each component, along a first axis
 */
public record Mixture(ScalarLaw component, List<Boolean> varies) implements ScalarLaw {
    @Override
    public Type type() {
        return component.type();
    }

    @Override
    public boolean isCustom() {
        return component.isCustom();
    }

    @Override
    public List<Integer> ranks() {
        List<Integer> ranks = Parts.ranks(List.of(component), 1);
        for (int i = 0; i < varies.size(); i++) {
            ranks.set(i, ranks.get(i) + (varies.get(i) ? 1 : 0));
        }
        return ranks;
    }

    @Override
    public boolean isUnbounded() {
        return component.isUnbounded();
    }

    @Override
    public Marginal at(Builder builder, List<Operand> arguments) {
        Tensor logWeights = arguments.get(varies.size()).value();
        Node count = logWeights.size(0);
        return new Marginal(builder) {
            @Override
            public Node admits(Node y) {
                return builder.sum(count, k -> part(k).admits(y)).gt(0);
            }

            @Override
            public void checkData(Consumer<Operand> origin) {
                builder.loop(count, k -> part(k).checkData(origin));
            }

            @Override
            public Node logDensity(Node y) {
                return Reductions.logSumExp(
                        builder, each(k -> logWeights.at(builder, k).plus(part(k).logDensity(y))));
            }

            @Override
            Node draw() {
                return part(Categories.draw(builder, logWeights).minus(1)).draw();
            }

            @Override
            public Bounds.Interval support() {
                if (component.isUnbounded() || component.isPositive()) {
                    return new Bounds.Interval(component.isPositive() ? Node.of(0.0) : MINUS_INFINITY, INFINITY);
                }
                return new Bounds.Interval(
                        Reductions.min(builder, each(k -> part(k).support().lower())),
                        Reductions.max(builder, each(k -> part(k).support().upper())));
            }

            private Tensor each(UnaryOperator<Node> element) {
                return Shapes.vector(count, (same, k) -> element.apply(k));
            }

            private Marginal part(Node k) {
                List<Operand> own = new ArrayList<>(arguments.subList(0, varies.size()));
                for (int i = 0; i < own.size(); i++) {
                    if (varies.get(i)) {
                        own.set(
                                i,
                                new Operand(
                                        own.get(i).value().slice(0, k),
                                        own.get(i).isData()));
                    }
                }
                return component.at(builder, own);
            }
        };
    }
}
