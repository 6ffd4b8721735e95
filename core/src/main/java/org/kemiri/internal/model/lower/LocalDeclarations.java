package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;

/** Emits the declarations of variables that a program assigns: all but data and parameters. */
final class LocalDeclarations {
    private LocalDeclarations() {}

    static void declare(Activation frame, Stmt.Declare declaration) {
        Builder builder = frame.builder;
        Variable variable = declaration.variable();
        boolean shared = variable.origin() == Variable.Origin.TRANSFORMED_DATA;
        List<VariablePart> parts = VariablePart.of(declaration);
        List<List<Node>> sizes = frame.procedure.globals.outputSizes.get(variable);
        if (sizes == null) {
            sizes = sizes(frame, parts, shared);
            for (int i = 0; i < parts.size(); i++) {
                if (!frame.procedure.globals.checkedSizes.contains(sizes.get(i))) {
                    Sizes.checkNew(builder, parts.get(i).name(), sizes.get(i));
                }
            }
        }
        Value initial = declaration.initial() == null ? null : frame.value(declaration.initial());
        List<Holder> holders = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            Tensor value = initial == null ? null : initial.parts().get(i);
            holders.add(holder(frame.procedure, variable, parts.get(i), sizes.get(i), value));
        }
        frame.define(variable, holders);
    }

    /** The sizes of each part. A size that several parts or axes have in common is evaluated once. */
    static List<List<Node>> sizes(Activation frame, List<VariablePart> parts, boolean shared) {
        Map<Expr, Node> known = new IdentityHashMap<>();
        List<List<Node>> all = new ArrayList<>();
        for (VariablePart part : parts) {
            List<Node> sizes = new ArrayList<>();
            for (Expr expr : part.sizes()) {
                Node size = known.get(expr);
                if (size == null) {
                    size = shared ? frame.builder.share("size", frame.scalar(expr)) : frame.scalar(expr);
                    known.put(expr, size);
                }
                sizes.add(size);
            }
            all.add(sizes);
        }
        return all;
    }

    private static Holder holder(
            Procedure procedure, Variable variable, VariablePart part, List<Node> sizes, @Nullable Tensor initial) {
        Builder builder = procedure.builder;
        boolean changes = procedure.facts.isAssigned(variable);
        boolean shared = variable.origin() == Variable.Origin.TRANSFORMED_DATA;
        Type type = part.type();
        if (sizes.isEmpty()) {
            Node value =
                    initial == null ? Node.constant(Types.element(type), Memory.unassigned(type)) : initial.at(builder);
            return changes
                    ? Holder.of(builder.cell(part.name(), value))
                    : Holder.of(procedure.settle(Tensor.scalar(value)));
        }
        if (initial != null) {
            SizeMatch.insistEqual(builder, part.name(), sizes, "the value assigned to it", initial.sizes());
            Tensor.Storage storage = initial.storage();
            if (storage != null && !changes && !shared && !procedure.changing.contains(storage.buffer())) {
                return Holder.of(sizes.equals(initial.sizes()) ? initial : Tensor.view(sizes, storage));
            }
        }
        Tensor memory = Memory.allocate(builder, part.name(), type, sizes, shared);
        if (initial != null) {
            Memory.copy(builder, memory, initial, type.arrayRank());
        }
        if (changes) {
            procedure.changing.add(Objects.requireNonNull(memory.storage()).buffer());
        }
        return Holder.of(memory);
    }
}
