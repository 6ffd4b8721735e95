package org.kemiri.internal.dsl;

import java.util.List;
import org.kemiri.internal.dist.multivariate.Multivariate;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** A rating from 1 upwards: one more than the number of cut points below a location plus logistic noise. */
public final class OrderedLogistic extends ScalarLaw {
    private final Term location;
    private final Term cuts;

    public OrderedLogistic(Term location, Term cuts) {
        super("ordered_logistic", List.of(location, cuts), List.of());
        this.location = location;
        this.cuts = cuts;
    }

    @Override
    public Type type() {
        return Type.INT;
    }

    @Override
    List<Axis> spans(List<Axis> axes) {
        return cuts.axes();
    }

    @Override
    void checkAxes(String variable, List<Axis> axes) {
        checkFits(location, variable, axes);
    }

    @Override
    Node admits(Scope scope, At at, Node y) {
        return y.ge(1).and(y.le(scope.size(cuts.axes().get(0)).plus(1)));
    }

    @Override
    void checkArguments(Scope scope, At at) {}

    @Override
    Marginal at(Scope scope, At at) {
        Multivariate family = Multivariate.named("ordered_logistic");
        List<Tensor> arguments = List.of(Tensor.scalar(scope.at(location, at).toReal()), scope.value(cuts));
        return new Marginal(scope.builder) {
            @Override
            Node logDensity(Node y) {
                return builder.choose(
                        Type.REAL,
                        admits(scope, at, y),
                        () -> family.logDensity(builder, Tensor.scalar(y), arguments),
                        () -> MINUS_INFINITY);
            }

            @Override
            void addToTarget(Node y, boolean isData) {
                family.addLogDensity(builder, Variable.TARGET, Tensor.scalar(y), arguments, null);
            }

            @Override
            Node draw() {
                return family.draw(builder, arguments).at(builder);
            }
        };
    }
}
