package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.dist.multivariate.Multivariate;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** A position on an axis, drawn with given probabilities. */
public final class Categories extends ScalarLaw {
    private final Term logProbabilities;
    private final Axis axis;

    private Categories(Term logProbabilities) {
        super("categorical", List.of(logProbabilities), List.of());
        this.logProbabilities = logProbabilities;
        axis = logProbabilities.axes().get(logProbabilities.rank() - 1);
    }

    /** The categories are the last axis. */
    public static Categories of(Term probabilities) {
        return new Categories(Formulas.logOfSimplex(probabilities));
    }

    public static Categories ofLogits(Term logits) {
        return new Categories(Formulas.logSoftmax(logits));
    }

    @Override
    public Type type() {
        return Type.INT;
    }

    @Override
    public Axis range() {
        return axis;
    }

    @Override
    List<Axis> spans(List<Axis> axes) {
        return List.of(axis);
    }

    @Override
    void checkAxes(String variable, List<Axis> axes) {
        if (axes.contains(axis)) {
            throw Mistake.of(variable + " lies along " + axis + ", so its categories need a dim of their own");
        }
        checkFits(logProbabilities, variable, withOwn(axes));
    }

    List<Axis> withOwn(List<Axis> axes) {
        List<Axis> all = new ArrayList<>(axes);
        all.add(axis);
        return all;
    }

    /** Binding checks an index against its range. */
    @Override
    Node admits(Scope scope, At at, Node y) {
        return Node.of(1);
    }

    @Override
    void checkArguments(Scope scope, At at) {}

    @Override
    Marginal at(Scope scope, At at) {
        return new Marginal(scope.builder) {
            @Override
            Node logDensity(Node y) {
                return scope.at(logProbabilities, at.with(axis, y));
            }

            @Override
            Node draw() {
                Tensor probabilities = Shapes.vector(
                        scope.size(axis), (same, k) -> logDensity(k).exp());
                return Multivariate.named("categorical")
                        .draw(builder, List.of(probabilities))
                        .at(builder)
                        .minus(1);
            }
        };
    }
}
