package org.kemiri.internal.model.lower;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.tensor.Inputs;
import org.kemiri.internal.tensor.Tensor;

/** Emits the data and transformed data blocks, whose variables every later procedure shares. */
final class DataBlocks {
    private DataBlocks() {}

    /** @param single the sizes that are known to be 1 */
    static void emit(Activation frame, ModelTree program, Set<String> single) {
        for (Stmt.Declare declaration : program.data()) {
            read(frame, declaration);
            if (single.contains(declaration.variable().name())) {
                frame.define(declaration.variable(), Value.of(Node.of(1)));
                share(frame, declaration.variable());
            }
        }
        List<Stmt> statements = program.transformedData();
        Map<Variable, Stmt> lastWrites = new HashMap<>();
        for (Stmt statement : statements) {
            for (Variable variable : writes(statement)) {
                lastWrites.put(variable, statement);
            }
        }
        for (Stmt statement : statements) {
            if (statement instanceof Stmt.Declare input && input.variable().origin() == Variable.Origin.DATA) {
                read(frame, input);
                continue;
            }
            frame.run(List.of(statement));
            // Sharing a count as soon as it is final makes it one node in all the sizes that use it.
            for (Variable variable : writes(statement)) {
                if (variable.origin() == Variable.Origin.TRANSFORMED_DATA && lastWrites.get(variable) == statement) {
                    share(frame, variable);
                }
            }
        }
        Constraints.checkAll(frame, statements);
    }

    private static Set<Variable> writes(Stmt statement) {
        return statement instanceof Stmt.Declare declared ? Set.of(declared.variable()) : Facts.assignedIn(statement);
    }

    private static void read(Activation frame, Stmt.Declare declaration) {
        Builder builder = frame.builder;
        frame.at(declaration.span());
        List<VariablePart> parts = VariablePart.of(declaration);
        List<List<Node>> sizes = LocalDeclarations.sizes(frame, parts, true);
        frame.procedure.globals.checkedSizes.addAll(sizes);
        List<Tensor> tensors = VariablePart.views(
                parts,
                sizes,
                (part, own) -> isKeptAsRead(part)
                        ? Inputs.data(builder, part.name(), Types.element(part.type()), own)
                        : Inputs.read(builder, part.name(), Types.element(part.type()), own));
        for (int i = 0; i < parts.size(); i++) {
            VariablePart part = parts.get(i);
            if (!isKeptAsRead(part) && !part.sizes().isEmpty()) {
                Tensor kept = Memory.allocate(builder, part.name(), part.type(), sizes.get(i), true);
                Memory.copy(builder, kept, tensors.get(i), part.type().arrayRank());
                tensors.set(i, kept);
            }
        }
        frame.define(declaration.variable(), new Value(tensors));
        share(frame, declaration.variable());
        Constraints.check(frame, declaration);
    }

    private static boolean isKeptAsRead(VariablePart part) {
        return Memory.isPacked(part.type()) && part.share() == VariablePart.Share.WHOLE;
    }

    private static void share(Activation frame, Variable variable) {
        Builder builder = frame.builder;
        Value value = frame.read(variable)
                .map(part -> part.rank() > 0 ? part : Tensor.scalar(builder.share(variable.name(), part.at(builder))));
        frame.define(variable, value);
        frame.procedure.globals.variables.put(variable, frame.holders(variable));
    }
}
