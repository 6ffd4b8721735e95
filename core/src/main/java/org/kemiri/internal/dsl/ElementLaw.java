package org.kemiri.internal.dsl;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Bounds;

/** A law that gives each element a distribution in turn. Everything that is done with one is a visit to the elements. */
public abstract sealed class ElementLaw extends Law permits ScalarLaw, Series {
    @FunctionalInterface
    interface Visit {
        /** Returns the element's value, from which a series goes on. */
        Node element(List<Node> indices, Marginal marginal);
    }

    ElementLaw(String name, List<Term> arguments, List<? extends Law> parts) {
        super(name, arguments, parts);
    }

    /** @param known what the visit will return, if that is already in memory */
    abstract void scan(Scope scope, Declaration variable, @Nullable Tensor known, Visit visit);

    /** Whether every real number is in the support, whatever the arguments. */
    abstract boolean isUnbounded();

    @Override
    final int rank() {
        return 0;
    }

    @Override
    final List<Node> freeSizes(List<Node> sizes) {
        return sizes;
    }

    @Override
    final Tensor constrain(Scope scope, Declaration variable, Tensor free, Adds adds) {
        Builder builder = scope.builder;
        if (variable.isNonCentred()) {
            return collect(scope, variable, (at, marginal) -> marginal.fromStandard(free.at(builder, at), adds));
        }
        Visit visit = (at, marginal) -> {
            Node value = marginal.support().constrain(builder, free.at(builder, at), adds == Adds.PRIOR_AND_JACOBIAN);
            if (adds != Adds.NOTHING) {
                marginal.addToTarget(value, false);
            }
            return value;
        };
        if (!isUnbounded() || free.rank() == 0) {
            return collect(scope, variable, visit);
        } else if (adds != Adds.NOTHING) {
            scan(scope, variable, free, visit);
        }
        return free;
    }

    @Override
    final Tensor unconstrain(Scope scope, Declaration variable, Tensor value) {
        Builder builder = scope.builder;
        return derive(scope, variable, value, (at, marginal) -> {
            Node y = value.at(builder, at);
            Node free = unconstrain(builder, marginal, y);
            return variable.isNonCentred() ? marginal.toStandard(y) : free;
        });
    }

    @Override
    final void observe(Scope scope, Declaration variable, Tensor value) {
        Builder builder = scope.builder;
        scan(scope, variable, value, (at, marginal) -> {
            Node y = value.at(builder, at);
            builder.ifThen(isPresent(variable, y), () -> marginal.addToTarget(typed(y), true));
            return y;
        });
    }

    @Override
    final Tensor pointwise(Scope scope, Declaration variable, Tensor value) {
        return derive(scope, variable, value, (at, marginal) -> {
            Node y = value.at(scope.builder, at);
            return scope.builder.choose(
                    Type.REAL, isPresent(variable, y), () -> marginal.logDensity(typed(y)), () -> Node.of(Double.NaN));
        });
    }

    @Override
    final Tensor draw(Scope scope, Declaration variable, @Nullable Tensor kept) {
        Builder builder = scope.builder;
        return collect(scope, variable, (at, marginal) -> {
            Node old = kept == null ? Node.of(Double.NaN) : kept.at(builder, at);
            return builder.choose(type(), old.isNaN(), marginal::draw, () -> typed(old));
        });
    }

    /** Data whose missing elements are parameters. {@code slots} gives each of those its place in {@code free}. */
    final Tensor impute(Scope scope, Declaration variable, Tensor data, Tensor slots, Tensor free, Adds adds) {
        Builder builder = scope.builder;
        return collect(scope, variable, (at, marginal) -> {
            Node given = data.at(builder, at);
            Supplier<Node> parameter = () -> marginal.support()
                    .constrain(builder, free.at(builder, slots.at(builder, at)), adds == Adds.PRIOR_AND_JACOBIAN);
            Node value = builder.choose(Type.REAL, given.isNaN(), parameter, () -> given);
            if (adds != Adds.NOTHING) {
                marginal.addToTarget(value, false);
            }
            return value;
        });
    }

    /** Writes the coordinates at which {@link #impute} fills the gaps with {@code missing}. */
    final void unimpute(Scope scope, Declaration variable, Tensor data, Tensor slots, Tensor missing, Tensor free) {
        Builder builder = scope.builder;
        scan(scope, variable, null, (at, marginal) -> {
            Node given = data.at(builder, at);
            Supplier<Node> parameter = () -> {
                List<Node> slot = List.of(slots.at(builder, at));
                Node value = missing.at(builder, slot);
                free.set(builder, slot, unconstrain(builder, marginal, value));
                return value;
            };
            return builder.choose(Type.REAL, given.isNaN(), parameter, () -> given);
        });
    }

    /** Visits one element. */
    static Node step(Scope scope, Declaration variable, ScalarLaw law, List<Node> indices, Visit visit) {
        return variable.about(
                scope.builder, indices, () -> visit.element(indices, law.at(scope, new At(variable.axes(), indices))));
    }

    private static Node unconstrain(Builder builder, Marginal marginal, Node value) {
        Bounds.Interval support = marginal.support();
        builder.require(
                value.ge(support.lower()).and(value.le(support.upper())),
                "the value {} is not between {} and {}",
                value,
                support.lower(),
                support.upper());
        return support.unconstrain(value);
    }

    private static Node isPresent(Declaration variable, Node y) {
        return variable.allowsMissing() ? y.isNaN().not() : Node.of(1);
    }

    /** Integers that may be missing are held as reals. */
    private Node typed(Node value) {
        return type() == Type.INT ? value.toInt() : value;
    }

    private Tensor collect(Scope scope, Declaration variable, Visit visit) {
        Results results = new Results(scope, variable, type());
        scan(scope, variable, null, (at, marginal) -> results.put(at, visit.element(at, marginal)));
        return results.tensor;
    }

    /** Visits a known value, and keeps what the visit makes of each element. */
    private Tensor derive(Scope scope, Declaration variable, Tensor value, Visit visit) {
        Results results = new Results(scope, variable, Type.REAL);
        scan(scope, variable, value, (at, marginal) -> {
            results.put(at, visit.element(at, marginal));
            return value.at(scope.builder, at);
        });
        return results.tensor;
    }

    /** A single number stays out of memory. */
    private static final class Results {
        private final Builder builder;
        private Tensor tensor;

        Results(Scope scope, Declaration variable, Type type) {
            builder = scope.builder;
            tensor = variable.axes().isEmpty()
                    ? Tensor.scalar(Node.of(Double.NaN))
                    : Tensor.allocate(builder, variable.name, type, scope.sizes(variable.axes()), 0);
        }

        Node put(List<Node> indices, Node value) {
            if (indices.isEmpty()) {
                tensor = Tensor.scalar(value);
            } else {
                tensor.set(builder, indices, value);
            }
            return value;
        }
    }
}
