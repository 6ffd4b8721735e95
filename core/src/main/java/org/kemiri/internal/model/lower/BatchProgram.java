package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.kemiri.Layout;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Source;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.predict.DrawRunner;
import org.kemiri.internal.tensor.Inputs;
import org.kemiri.internal.tensor.Outputs;
import org.kemiri.internal.tensor.Tensor;

/**
 * Runs generated quantities at a batch of draws in one call. The parameters have no constraints, and may be ints. The
 * position holds the batch's stretch of each of their elements in turn, and the row that of each output's.
 */
final class BatchProgram implements Source.Bound {
    private final ModelTree program;
    private final Globals globals;
    private final Node batch;
    private final Map<Variable, List<Tensor>> columns = new HashMap<>();

    BatchProgram(ModelTree program, Activation binding) {
        this.program = program;
        globals = binding.procedure.globals;
        batch = Inputs.data(binding.builder, DrawRunner.BATCH, org.kemiri.internal.ir.Type.INT, List.of())
                .at(binding.builder);
        Outputs outputs = new Outputs(binding.builder);
        program.parameters().forEach(parameter -> declare(binding, outputs, parameter, true));
        ModelTree.declarations(program.generatedQuantities())
                .forEach(output -> declare(binding, outputs, output, false));
    }

    private void declare(Activation binding, Outputs outputs, Stmt.Declare declaration, boolean isParameter) {
        List<List<Node>> sizes = BoundProgram.describe(binding, outputs, declaration);
        List<Tensor> views = VariablePart.views(VariablePart.of(declaration), sizes, (part, own) -> {
            List<Node> all = new ArrayList<>(own);
            all.add(0, batch);
            return isParameter
                    ? outputs.coordinates(part.name(), all, 0)
                    : outputs.declare(part.name(), Layout.Role.GENERATED, Types.element(part.type()), all);
        });
        columns.put(declaration.variable(), views);
    }

    @Override
    public void record(Builder builder) {
        builder.loop(batch, draw -> {
            Activation frame = new Activation(Procedure.withOwnTarget(builder, globals, false));
            for (Stmt.Declare parameter : program.parameters()) {
                Value value = new Value(columns(parameter)).map(column -> column.slice(0, draw));
                if (parameter.variable().type().isIntegral()) {
                    value = value.map(reals -> reals.map(org.kemiri.internal.ir.Type.INT, Node::toInt));
                }
                frame.define(parameter.variable(), value.map(frame.procedure::settle));
            }
            frame.run(program.generatedQuantities());
            Constraints.checkAll(frame, program.generatedQuantities());
            for (Stmt.Declare output : ModelTree.declarations(program.generatedQuantities())) {
                List<Tensor> values = frame.read(output.variable()).parts();
                for (int i = 0; i < values.size(); i++) {
                    columns(output).get(i).slice(0, draw).assign(builder, values.get(i));
                }
            }
        });
    }

    private List<Tensor> columns(Stmt.Declare declaration) {
        return Objects.requireNonNull(columns.get(declaration.variable()));
    }

    @Override
    public void density(Builder builder, boolean jacobian) {}

    @Override
    public void unconstrain(Builder builder) {}
}
