package org.kemiri.internal.law;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.transform.Bounds;

/** The integer 0, with certainty. */
public record Zero() implements ScalarLaw {
    @Override
    public Type type() {
        return Type.INT;
    }

    @Override
    public List<Integer> ranks() {
        return List.of();
    }

    @Override
    public Marginal at(Builder builder, List<Operand> arguments) {
        return new Marginal(builder) {
            @Override
            public Node admits(Node y) {
                return y.eq(0);
            }

            @Override
            public Node logDensity(Node y) {
                return Node.select(y.eq(0), Node.of(0.0), MINUS_INFINITY);
            }

            @Override
            public Bounds.Interval support() {
                return new Bounds.Interval(Node.of(0.0), Node.of(0.0));
            }

            @Override
            Node draw() {
                return Node.of(0);
            }
        };
    }
}
