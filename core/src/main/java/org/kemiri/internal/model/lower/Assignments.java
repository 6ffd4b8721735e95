package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.RoutineCall;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.tensor.Tensor;

/** Emits assignments. The right side is complete before any write, but is stored first only if it could see one. */
final class Assignments {
    private Assignments() {}

    static void assign(Activation frame, Stmt.Assign assignment) {
        Builder builder = frame.builder;
        Expr place = assignment.place();
        Set<Variable> variable = Set.of(Objects.requireNonNull(Trees.root(place)));
        if (Increments.accumulate(frame, assignment)) {
            return;
        }
        Value value = frame.value(assignment.value());
        if (value.parts().size() > 1 && Facts.dependsOn(assignment.value(), variable)) {
            value = value.map(part -> part.copy(builder));
        }
        List<Type> types = Types.parts(place.type());
        if (place instanceof Expr.Indexed indexed) {
            boolean indexesItself = false;
            for (Index index : indexed.indices()) {
                indexesItself |= index instanceof Index.Multiple array && Facts.dependsOn(array.positions(), variable);
            }
            List<Selection> selections = Selection.of(frame, tensors(frame, indexed.base()), indexed, indexesItself);
            for (int i = 0; i < types.size(); i++) {
                write(builder, assignment, selections.get(i), value.parts().get(i), types.get(i));
            }
            return;
        }
        List<Holder> holders = holders(frame, place);
        for (int i = 0; i < types.size(); i++) {
            Holder holder = holders.get(i);
            if (holder.cell() != null) {
                builder.set(holder.cell(), value.parts().get(i).at(builder));
            } else {
                write(
                        builder,
                        assignment,
                        Selection.all(holder.tensor()),
                        value.parts().get(i),
                        types.get(i));
            }
        }
    }

    /** The storage of a place whose indices are all ints. */
    private static List<Holder> holders(Activation frame, Expr place) {
        if (place instanceof Expr.Slot slot) {
            return Types.slot(holders(frame, slot.tuple()), slot);
        } else if (!(place instanceof Expr.Indexed indexed)) {
            return frame.holders(((Expr.Read) place).variable());
        } else {
            List<Holder> holders = new ArrayList<>();
            for (Selection selection : Selection.of(frame, tensors(frame, indexed.base()), indexed, false)) {
                holders.add(Holder.of(selection.view()));
            }
            return holders;
        }
    }

    private static List<Tensor> tensors(Activation frame, Expr place) {
        List<Tensor> tensors = new ArrayList<>();
        for (Holder holder : holders(frame, place)) {
            tensors.add(holder.tensor());
        }
        return tensors;
    }

    private static void write(Builder builder, Stmt.Assign assignment, Selection place, Tensor value, Type type) {
        if (value.rank() == 0) {
            place.view().set(builder, List.of(), value.at(builder));
            return;
        }
        List<Node> sizes = place.sizes();
        String name = Diagnostic.quote(assignment.place().span());
        SizeMatch.insistEqual(builder, name, sizes, "the value assigned to it", value.sizes());
        Tensor.Storage storage = Objects.requireNonNull(place.view().storage());
        Block outside = builder.current();
        // What a recipe reads shows only once its code is there, so the loop itself decides where to write.
        List<Tensor> detour = new ArrayList<>();
        Memory.forEachIndex(builder, sizes, type.arrayRank(), indices -> {
            Node element = value.at(builder, indices);
            Node address = storage.address(place.locate(builder, indices));
            Node harmless = place.picks().isEmpty() ? builder.place(address) : null;
            if (readsElsewhere(builder.current(), outside, storage, harmless)) {
                detour.add(builder.within(outside, () -> Memory.allocate(builder, "right", type, sizes, false)));
                detour.get(0).set(builder, indices, element);
            } else {
                builder.store(storage.buffer(), address, element);
            }
        });
        for (Tensor complete : detour) {
            Memory.forEachIndex(builder, sizes, type.arrayRank(), indices -> {
                place.view().set(builder, place.locate(builder, indices), complete.at(builder, indices));
            });
        }
    }

    /** Whether the loops being built read the storage's buffer anywhere but at the address about to be written. */
    private static boolean readsElsewhere(Block body, Block outside, Tensor.Storage storage, @Nullable Node address) {
        List<Node> nodes = new ArrayList<>();
        for (Block block = body; block != outside; block = block.parent()) {
            block.walk(nodes::add);
        }
        for (Node node : nodes) {
            if (node.op() == Op.READ
                    ? node.variable() == storage.buffer() && node.index() != address
                    : node.op() == Op.CALL
                            && node.subject(RoutineCall.class).inputs().contains(storage.buffer())) {
                return true;
            }
        }
        return false;
    }
}
