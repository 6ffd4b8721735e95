package org.kemiri.internal.law;

import java.util.ArrayList;
import java.util.List;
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

/** A multivariate family of real vectors or matrices, which can also give a parameter its coordinates. */
public record JointFamily(Multivariate family) implements VectorLaw {
    @Override
    public int rank() {
        return family.ranks().get(0);
    }

    @Override
    public List<Integer> ranks() {
        return family.ranks().subList(1, family.ranks().size());
    }

    @Override
    public Structure structure() {
        return family.home();
    }

    @Override
    public boolean canBeNonCentred() {
        return family.name().equals("multi_normal_cholesky");
    }

    /** Whether one call serves each row of a matrix. */
    public boolean takesRows() {
        return family.operands().startsWith("vectors");
    }

    @Override
    public void addLogDensity(Builder builder, Variable cell, Operand y, List<Operand> arguments) {
        List<Boolean> isData = new ArrayList<>(List.of(false));
        arguments.forEach(argument -> isData.add(argument.isData()));
        family.addLogDensity(builder, cell, y.value(), values(arguments), cell == Variable.TARGET ? isData : null);
    }

    @Override
    public Tensor draw(Builder builder, List<Node> sizes, List<Operand> arguments) {
        List<Tensor> values = values(arguments);
        if (family.drawTakesOrder()) {
            values.add(0, Tensor.scalar(sizes.get(0)));
        }
        return family.draw(builder, values);
    }

    @Override
    public Tensor constrain(
            Builder builder, Tensor free, List<Node> sizes, List<Operand> arguments, boolean nonCentred, Adds adds) {
        if (!nonCentred) {
            return VectorLaw.super.constrain(builder, free, sizes, arguments, false, adds);
        }
        List<Tensor> values = values(arguments);
        Tensor factor = Shapes.lowerTriangle(values.get(1));
        builder.loop(factor.size(0), k -> {
            Node diagonal = factor.at(builder, k, k);
            builder.require(diagonal.gt(0), "the Cholesky factor has {} on its diagonal", diagonal);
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
        return noise.zip(Type.REAL, values.get(0), Node::plus).copy(builder);
    }

    @Override
    public Tensor unconstrain(Builder builder, String name, Tensor value, List<Operand> arguments, boolean nonCentred) {
        if (!nonCentred) {
            return VectorLaw.super.unconstrain(builder, name, value, arguments, false);
        }
        List<Tensor> values = values(arguments);
        Tensor residuals = Shapes.transpose(value.zip(Type.REAL, values.get(0), Node::minus));
        return Shapes.transpose(Solves.lower(builder, "nonCentred", values.get(1), residuals));
    }

    private static List<Tensor> values(List<Operand> arguments) {
        List<Tensor> values = new ArrayList<>();
        arguments.forEach(argument -> values.add(Shapes.real(argument.value())));
        return values;
    }
}
