package org.kemiri.internal.law;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** The law of a whole vector or matrix. A vector's law also serves a matrix, whose rows are then independent events. */
public sealed interface VectorLaw extends Law permits JointFamily, Sorted {
    @Override
    default Type type() {
        return Type.REAL;
    }

    @Override
    default Tensor constrain(
            Builder builder, Tensor free, List<Node> sizes, List<Operand> arguments, boolean nonCentred, Adds adds) {
        Tensor value = structure().constrain(builder, free, sizes, adds == Adds.PRIOR_AND_JACOBIAN);
        if (adds != Adds.NOTHING) {
            addLogDensity(builder, Variable.TARGET, new Operand(value, false), arguments);
        }
        return value;
    }

    @Override
    default Tensor unconstrain(
            Builder builder, String name, Tensor value, List<Operand> arguments, boolean nonCentred) {
        structure().checkRounded(builder, name, value);
        return structure().unconstrain(builder, value);
    }
}
