package org.kemiri.internal.dsl;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Tensor;

/** The law of one number. The elements of a variable that has it are independent, given its arguments. */
public abstract non-sealed class ScalarLaw extends ElementLaw {
    ScalarLaw(String name, List<Term> arguments, List<ScalarLaw> parts) {
        super(name, arguments, parts);
    }

    abstract Marginal at(Scope scope, At at);

    /** False if {@code y} is outside the support whatever the variables that have no value in the scope turn out to be. */
    abstract Node admits(Scope scope, At at, Node y);

    /** Checks those arguments that have a value in the scope. */
    abstract void checkArguments(Scope scope, At at);

    boolean hasCdf() {
        return false;
    }

    @Override
    boolean isUnbounded() {
        return false;
    }

    /** Whether the support is the positive numbers, whatever the arguments. */
    boolean isPositive() {
        return false;
    }

    @Override
    final void scan(Scope scope, Declaration variable, @Nullable Tensor known, Visit visit) {
        scope.prepare(terms(), variable.axes());
        Tensor.forEachIndex(
                scope.builder, scope.sizes(variable.axes()), indices -> step(scope, variable, this, indices, visit));
    }

    @Override
    final void checkData(Scope scope, Declaration variable, @Nullable Tensor observed) {
        scope.prepare(terms(), variable.axes());
        Tensor.forEachIndex(
                scope.builder,
                scope.sizes(variable.axes()),
                indices -> checkElement(scope, variable, observed, indices));
    }

    final void checkElement(Scope scope, Declaration variable, @Nullable Tensor observed, List<Node> indices) {
        Builder builder = scope.builder;
        At at = new At(variable.axes(), indices);
        variable.about(builder, indices, () -> {
            checkArguments(scope, at);
            if (observed != null) {
                Node y = observed.at(builder, indices);
                builder.require(
                        y.isNaN().or(admits(scope, at, y)),
                        "the value {} is outside the support of {}",
                        type() == Type.INT ? y.toInt() : y,
                        this);
            }
            return at;
        });
    }
}
