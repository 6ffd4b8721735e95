package org.kemiri.internal.law;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Bounds;

/** The law of one number. */
public sealed interface ScalarLaw extends Law
        permits FamilyLaw, Categories, Rating, Truncated, Censored, Blend, Mixture, Zero, Hurdle, Custom {
    Marginal at(Builder builder, List<Operand> arguments);

    default boolean hasCdf() {
        return false;
    }

    /** Whether every real number is in the support, whatever the arguments. */
    default boolean isUnbounded() {
        return false;
    }

    /** Whether the support is the positive numbers, whatever the arguments. */
    default boolean isPositive() {
        return false;
    }

    @Override
    default int rank() {
        return 0;
    }

    @Override
    default void addLogDensity(Builder builder, Variable cell, Operand y, List<Operand> arguments) {
        // Integers that may be missing are held as reals.
        Node value = type() == Type.INT ? y.number(builder).toInt() : y.number(builder);
        if (cell == Variable.TARGET) {
            at(builder, arguments).addToTarget(value, y.isData());
        } else {
            builder.add(cell, at(builder, arguments).logDensity(value));
        }
    }

    @Override
    default Tensor draw(Builder builder, List<Node> sizes, List<Operand> arguments) {
        return Tensor.scalar(at(builder, arguments).draw());
    }

    @Override
    default Tensor constrain(
            Builder builder, Tensor free, List<Node> sizes, List<Operand> arguments, boolean nonCentred, Adds adds) {
        Marginal marginal = at(builder, arguments);
        if (nonCentred) {
            return Tensor.scalar(marginal.fromStandard(free.at(builder), adds));
        }
        Node value = marginal.support().constrain(builder, free.at(builder), adds == Adds.PRIOR_AND_JACOBIAN);
        if (adds != Adds.NOTHING) {
            marginal.addToTarget(value, false);
        }
        return Tensor.scalar(value);
    }

    @Override
    default Tensor unconstrain(
            Builder builder, String name, Tensor value, List<Operand> arguments, boolean nonCentred) {
        Marginal marginal = at(builder, arguments);
        Bounds.Interval support = marginal.support();
        Node y = value.at(builder);
        builder.require(
                y.ge(support.lower()).and(y.le(support.upper())),
                "the value {} is not between {} and {}",
                y,
                support.lower(),
                support.upper());
        return Tensor.scalar(nonCentred ? marginal.toStandard(y) : support.unconstrain(y));
    }
}
