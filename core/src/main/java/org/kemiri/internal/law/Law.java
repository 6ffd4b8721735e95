package org.kemiri.internal.law;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Structure;

/**
 * The distribution of one event: a number, a vector or a matrix. It holds no values. Its arguments come as one flat
 * list, those of its parts first, and each method emits its code where it is called. Immutable.
 */
public sealed interface Law permits ScalarLaw, VectorLaw, Scored {
    /** The rank of an event. */
    int rank();

    Type type();

    /** The rank of each argument. */
    List<Integer> ranks();

    /** Adds the log density to a cell. Terms that are the same for all parameters are left out if that is the target. */
    void addLogDensity(Builder builder, Variable cell, Operand y, List<Operand> arguments);

    /** @param sizes those of the event */
    Tensor draw(Builder builder, List<Node> sizes, List<Operand> arguments);

    /** What decides how many coordinates an event has. */
    default Structure structure() {
        return Structure.NONE;
    }

    /** Whether it is a shifted and scaled standard form, whose coordinates can be those of that form. */
    default boolean canBeNonCentred() {
        return false;
    }

    /** Whether a user wrote some of its formulas, so that its draw and its density may disagree. */
    default boolean isCustom() {
        return false;
    }

    /** The value in the support that has these coordinates. */
    Tensor constrain(
            Builder builder, Tensor free, List<Node> sizes, List<Operand> arguments, boolean nonCentred, Adds adds);

    /** Checks a value, and gives its coordinates. */
    Tensor unconstrain(Builder builder, String name, Tensor value, List<Operand> arguments, boolean nonCentred);
}
