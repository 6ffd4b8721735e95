package org.kemiri.internal.linalg;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** Calls a routine on tensors. */
final class Routines {
    private Routines() {}

    /** Returns an output for each list of sizes. */
    static List<Tensor> call(
            Builder builder, Routine routine, List<Node> integers, List<Tensor> inputs, List<List<Node>> outputSizes) {
        List<Variable> buffers = new ArrayList<>();
        for (Tensor input : inputs) {
            buffers.add(Shapes.real(input).buffer(builder));
        }
        List<Variable> outputs = new ArrayList<>();
        List<Tensor> results = new ArrayList<>();
        for (List<Node> sizes : outputSizes) {
            Variable output = Variable.buffer("matrix", Type.REAL, Variable.Scope.LOCAL);
            outputs.add(output);
            results.add(Tensor.packed(output, sizes));
        }
        builder.call(routine, integers, buffers, outputs);
        return results;
    }

    static Tensor callForOne(
            Builder builder, Routine routine, List<Node> integers, List<Tensor> inputs, List<Node> sizes) {
        return call(builder, routine, integers, inputs, List.of(sizes)).get(0);
    }
}
