package org.kemiri.internal.law;

import java.util.List;
import org.kemiri.internal.dist.multivariate.Multivariate;
import org.kemiri.internal.dist.registry.Families;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Bounds;

/** One more than the number of cut points below a location plus logistic noise. It takes the location, then the cuts. */
public record Rating() implements ScalarLaw {
    @Override
    public Type type() {
        return Type.INT;
    }

    @Override
    public List<Integer> ranks() {
        return List.of(0, 1);
    }

    @Override
    public Marginal at(Builder builder, List<Operand> arguments) {
        Multivariate family = Families.multivariate("ordered_logistic");
        Tensor cuts = arguments.get(1).value();
        List<Tensor> values =
                List.of(Tensor.scalar(arguments.get(0).number(builder).toReal()), cuts);
        return new Marginal(builder) {
            @Override
            public Node admits(Node y) {
                return y.ge(1).and(y.le(cuts.size(0).plus(1)));
            }

            @Override
            public Node logDensity(Node y) {
                return builder.choose(
                        Type.REAL,
                        admits(y),
                        () -> family.logDensity(builder, Tensor.scalar(y), values),
                        () -> MINUS_INFINITY);
            }

            @Override
            void addToTarget(Node y, boolean isData) {
                family.addLogDensity(builder, Variable.TARGET, Tensor.scalar(y), values, null);
            }

            @Override
            public Bounds.Interval support() {
                return new Bounds.Interval(Node.of(1.0), cuts.size(0).plus(1.0));
            }

            @Override
            Node draw() {
                return family.draw(builder, values).at(builder);
            }
        };
    }
}
