package org.kemiri.internal.dsl;

import java.util.List;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.transform.Bounds;

/** A mixture with a component at each position of an axis, along which the component law's arguments lie. */
public final class Mixture extends ScalarLaw {
    private final Categories label;
    private final ScalarLaw component;
    private final Axis axis;

    public Mixture(Categories label, ScalarLaw component) {
        super("mixture", List.of(), List.of(component, label));
        this.label = label;
        this.component = component;
        axis = label.range();
    }

    @Override
    void checkAxes(String variable, List<Axis> axes) {
        label.checkAxes(variable, axes);
        component.checkAxes(variable, label.withOwn(axes));
    }

    @Override
    boolean isUnbounded() {
        return component.isUnbounded();
    }

    @Override
    Node admits(Scope scope, At at, Node y) {
        return scope.builder
                .sum(scope.size(axis), k -> component.admits(scope, at.with(axis, k), y))
                .gt(0);
    }

    @Override
    void checkArguments(Scope scope, At at) {
        scope.builder.loop(scope.size(axis), k -> component.checkArguments(scope, at.with(axis, k)));
    }

    @Override
    Marginal at(Scope scope, At at) {
        Marginal weights = label.at(scope, at);
        Node count = scope.size(axis);
        return new Marginal(scope.builder) {
            @Override
            Node logDensity(Node y) {
                return Reductions.logSumExp(
                        builder,
                        Shapes.vector(count, (same, k) -> weights.logDensity(k).plus(part(k).logDensity(y))));
            }

            @Override
            Node draw() {
                return part(weights.draw()).draw();
            }

            @Override
            Bounds.Interval support() {
                if (component.isUnbounded() || component.isPositive()) {
                    return new Bounds.Interval(component.isPositive() ? Node.of(0.0) : MINUS_INFINITY, INFINITY);
                }
                return new Bounds.Interval(
                        Reductions.min(
                                builder,
                                Shapes.vector(
                                        count, (same, k) -> part(k).support().lower())),
                        Reductions.max(
                                builder,
                                Shapes.vector(
                                        count, (same, k) -> part(k).support().upper())));
            }

            private Marginal part(Node k) {
                return component.at(scope, at.with(axis, k));
            }
        };
    }
}
