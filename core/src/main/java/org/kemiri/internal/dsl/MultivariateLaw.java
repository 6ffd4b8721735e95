package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.dist.multivariate.Multivariate;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.linalg.Products;
import org.kemiri.internal.linalg.Solves;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Structure;

/** One of the multivariate families. */
public final class MultivariateLaw extends JointLaw {
    private final Multivariate family;

    /** An argument with a value for each element of the variable, to which it is repeated. */
    private final @Nullable Term spread;

    /** An argument that all rows share. */
    private final @Nullable Term shared;

    private MultivariateLaw(String name, Structure structure, int rank, @Nullable Term spread, @Nullable Term shared) {
        super(name, present(spread, shared), List.of(), structure, rank);
        family = Multivariate.named(name);
        this.spread = spread;
        this.shared = shared;
    }

    public static MultivariateLaw dirichlet(Term concentration) {
        return new MultivariateLaw("dirichlet", Structure.SIMPLEX, 1, concentration, null);
    }

    public static MultivariateLaw normal(Term mean, Term choleskyFactor) {
        MatrixFormulas.square("a multivariate normal", choleskyFactor);
        return new MultivariateLaw("multi_normal_cholesky", Structure.NONE, 1, mean, choleskyFactor);
    }

    public static MultivariateLaw lkj(Term shape, boolean ofFactor) {
        return ofFactor
                ? new MultivariateLaw("lkj_corr_cholesky", Structure.CHOLESKY_FACTOR_CORR, 2, null, shape)
                : new MultivariateLaw("lkj_corr", Structure.CORR_MATRIX, 2, null, shape);
    }

    private static List<Term> present(@Nullable Term first, @Nullable Term second) {
        List<Term> terms = new ArrayList<>(Arrays.asList(first, second));
        terms.remove(null);
        return terms;
    }

    @Override
    boolean canBeNonCentred() {
        return spread != null && shared != null;
    }

    @Override
    void checkAxes(String variable, List<Axis> axes) {
        super.checkAxes(variable, axes);
        if (spread != null) {
            checkFits(spread, variable, axes);
        }
        Axis last = axes.get(axes.size() - 1);
        if (shared != null && shared.rank() == 2 && shared.axes().get(0) != last) {
            throw Mistake.of(
                    "the last dim of " + variable + " is " + last + ", but " + shared + " lies along " + shared.axes());
        }
    }

    @Override
    void addLogDensity(Scope scope, Declaration variable, List<Node> row, Tensor value, Variable cell) {
        List<Boolean> isData = new ArrayList<>(List.of(false));
        for (Term argument : terms()) {
            isData.add(scope.isData(argument));
        }
        family.addLogDensity(
                scope.builder, cell, value, arguments(scope, variable, row), cell == Variable.TARGET ? isData : null);
    }

    @Override
    Tensor drawRow(Scope scope, Declaration variable, List<Node> row) {
        List<Tensor> arguments = arguments(scope, variable, row);
        if (rank() == 2) {
            arguments.add(0, scope.value(variable.axes().get(0).size()));
        }
        return family.draw(scope.builder, arguments);
    }

    @Override
    Tensor constrain(Scope scope, Declaration variable, Tensor free, Adds adds) {
        if (!variable.isNonCentred()) {
            return super.constrain(scope, variable, free, adds);
        }
        Builder builder = scope.builder;
        List<Tensor> arguments = arguments(scope, variable, List.of());
        Tensor factor = Shapes.lowerTriangle(arguments.get(1));
        builder.loop(factor.size(0), k -> {
            Node diagonal = factor.at(builder, k, k);
            builder.require(
                    diagonal.gt(0), "the Cholesky factor of {} has {} on its diagonal", variable.name, diagonal);
        });
        if (adds != Adds.NOTHING) {
            builder.add(Variable.TARGET, Reductions.sumOfSquares(builder, free).times(-0.5));
        }
        if (adds == Adds.PRIOR) {
            Node rows = free.rank() == 1 ? Node.of(1) : free.size(0);
            builder.add(
                    Variable.TARGET,
                    Solves.logDeterminantOfFactor(builder, factor).times(rows).negate());
        }
        Tensor noise = Products.multiply(builder, "nonCentred", free, Shapes.transpose(factor));
        return noise.zip(Type.REAL, arguments.get(0), Node::plus).copy(builder);
    }

    @Override
    Tensor unconstrain(Scope scope, Declaration variable, Tensor value) {
        if (!variable.isNonCentred()) {
            return super.unconstrain(scope, variable, value);
        }
        List<Tensor> arguments = arguments(scope, variable, List.of());
        Tensor residuals = Shapes.transpose(value.zip(Type.REAL, arguments.get(0), Node::minus));
        return Shapes.transpose(Solves.lower(scope.builder, "nonCentred", arguments.get(1), residuals));
    }

    private List<Tensor> arguments(Scope scope, Declaration variable, List<Node> row) {
        List<Tensor> arguments = new ArrayList<>();
        scope.prepare(terms(), variable.axes());
        if (spread != null) {
            Term term = spread;
            List<Axis> axes = variable.axes();
            arguments.add(row(
                    Tensor.of(Type.REAL, scope.sizes(axes), (b, at) -> scope.at(term, new At(axes, at))), row));
        }
        if (shared != null) {
            arguments.add(Shapes.real(scope.value(shared)));
        }
        return arguments;
    }
}
