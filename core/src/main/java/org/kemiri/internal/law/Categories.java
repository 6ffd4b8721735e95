package org.kemiri.internal.law;

import java.util.List;
import org.kemiri.internal.dist.registry.Families;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Bounds;

/** A position, from 1, in its argument: a vector of log probabilities. */
public record Categories() implements ScalarLaw {
    @Override
    public Type type() {
        return Type.INT;
    }

    @Override
    public List<Integer> ranks() {
        return List.of(1);
    }

    static Node draw(Builder builder, Tensor logProbabilities) {
        return Families.multivariate("categorical")
                .draw(builder, List.of(logProbabilities.map(Type.REAL, Node::exp)))
                .at(builder);
    }

    @Override
    public Marginal at(Builder builder, List<Operand> arguments) {
        Tensor logProbabilities = arguments.get(0).value();
        return new Marginal(builder) {
            /** Binding checks an index against its range. */
            @Override
            public Node admits(Node y) {
                return Node.of(1);
            }

            @Override
            public Node logDensity(Node y) {
                return logProbabilities.at(builder, y.minus(1));
            }

            @Override
            public Bounds.Interval support() {
                return new Bounds.Interval(
                        Node.of(1.0), logProbabilities.size(0).toReal());
            }

            @Override
            Node draw() {
                return Categories.draw(builder, logProbabilities);
            }
        };
    }
}
