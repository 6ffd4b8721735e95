package org.kemiri.internal.dsl;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Structure;

/** The law of a whole vector or matrix. A matrix whose law is that of a vector has independent rows. */
public abstract sealed class JointLaw extends Law permits MultivariateLaw, Sorted {
    private final Structure structure;
    private final int rank;

    JointLaw(String name, List<Term> arguments, List<ScalarLaw> parts, Structure structure, int rank) {
        super(name, arguments, parts);
        this.structure = structure;
        this.rank = rank;
    }

    /** Adds the log density of the row {@code row}, or of the whole variable if that list is empty, to a cell. */
    abstract void addLogDensity(Scope scope, Declaration variable, List<Node> row, Tensor value, Variable cell);

    /** Draws one row, or the variable itself if it has no rows. */
    abstract Tensor drawRow(Scope scope, Declaration variable, List<Node> row);

    @Override
    final int rank() {
        return rank;
    }

    @Override
    final List<Axis> spans(List<Axis> axes) {
        return axes.subList(axes.size() - rank, axes.size());
    }

    @Override
    void checkAxes(String variable, List<Axis> axes) {
        if (axes.size() < rank || (rank == 2 && axes.get(0) != axes.get(1))) {
            throw Mistake.of(this + " is the distribution of " + (rank == 1 ? "a vector" : "a square matrix") + ", so "
                    + variable + " needs " + (rank == 1 ? "a dim" : "the same dim twice"));
        }
    }

    @Override
    void checkData(Scope scope, Declaration variable, @Nullable Tensor observed) {
        structure.checkSizes(scope.builder, variable.name, scope.sizes(variable.axes()));
        if (observed != null) {
            structure.check(scope.builder, variable.name, observed);
        }
    }

    @Override
    final List<Node> freeSizes(List<Node> sizes) {
        return structure.freeSizes(sizes);
    }

    @Override
    Tensor constrain(Scope scope, Declaration variable, Tensor free, Adds adds) {
        Tensor value =
                structure.constrain(scope.builder, free, scope.sizes(variable.axes()), adds == Adds.PRIOR_AND_JACOBIAN);
        if (adds != Adds.NOTHING) {
            observe(scope, variable, value);
        }
        return value;
    }

    @Override
    Tensor unconstrain(Scope scope, Declaration variable, Tensor value) {
        structure.checkRounded(scope.builder, variable.name, value);
        return structure.unconstrain(scope.builder, value);
    }

    @Override
    final void observe(Scope scope, Declaration variable, Tensor value) {
        scope.prepare(terms(), variable.axes());
        variable.about(scope.builder, List.of(), () -> {
            addLogDensity(scope, variable, List.of(), value, Variable.TARGET);
            return value;
        });
    }

    @Override
    final Tensor pointwise(Scope scope, Declaration variable, Tensor value) {
        scope.prepare(terms(), variable.axes());
        return Tensor.of(Type.REAL, rows(scope, variable), (builder, row) -> {
                    Variable sum = builder.cell("sum", Node.of(0.0));
                    addLogDensity(scope, variable, row, row(value, row), sum);
                    return builder.get(sum);
                })
                .copy(scope.builder);
    }

    @Override
    final Tensor draw(Scope scope, Declaration variable, @Nullable Tensor kept) {
        Builder builder = scope.builder;
        scope.prepare(terms(), variable.axes());
        Tensor value = Tensor.allocate(builder, variable.name, Type.REAL, scope.sizes(variable.axes()), 0);
        Tensor.forEachIndex(builder, rows(scope, variable), row -> {
            Tensor place = row(value, row);
            Runnable fresh =
                    () -> place.assign(builder, variable.about(builder, row, () -> drawRow(scope, variable, row)));
            if (kept == null) {
                fresh.run();
            } else {
                Tensor old = row(kept, row);
                builder.ifElse(Reductions.sum(builder, old).isNaN(), fresh, () -> place.assign(builder, old));
            }
        });
        return value;
    }

    static Tensor row(Tensor whole, List<Node> row) {
        return row.isEmpty() ? whole : whole.slice(0, row.get(0));
    }

    private List<Node> rows(Scope scope, Declaration variable) {
        return scope.sizes(variable.axes().subList(0, variable.axes().size() - rank));
    }
}
