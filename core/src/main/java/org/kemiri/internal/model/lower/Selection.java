package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.tensor.Tensor;

/**
 * The elements of a tensor that one pair of brackets picks, to be read or written.
 *
 * @param view the tensor, less what ints and ranges leave out
 * @param picks for the axes of {@code view} that an array indexes, that array, which counts from 1
 */
record Selection(Tensor view, Map<Integer, Tensor> picks) {
    static Selection all(Tensor tensor) {
        return new Selection(tensor, Map.of());
    }

    static Value evaluate(Activation frame, Expr.Indexed indexed) {
        List<Tensor> parts = new ArrayList<>();
        for (Selection selection : of(frame, frame.value(indexed.base()).parts(), indexed, false)) {
            parts.add(selection.read(frame.builder));
        }
        return new Value(parts);
    }

    /**
     * Evaluates and checks the indices, and applies them to each part of a value.
     *
     * @param copyPicks whether arrays of indices may change while the selection is in use
     */
    static List<Selection> of(Activation frame, List<Tensor> parts, Expr.Indexed indexed, boolean copyPicks) {
        Builder builder = frame.builder;
        List<Tensor> views = new ArrayList<>(parts);
        Map<Integer, Tensor> picks = new HashMap<>();
        int kept = 0;
        for (int position = 0; position < indexed.indices().size(); position++) {
            Index index = indexed.indices().get(position);
            int axis = kept;
            Axis checked = new Axis(frame, indexed, position, views.get(0).size(axis));
            if (index instanceof Index.Single single) {
                Node offset = checked.offset(frame.scalar(single.position()));
                views.replaceAll(view -> view.slice(axis, offset));
                continue;
            } else if (index instanceof Index.Multiple multiple) {
                Tensor given = frame.value(multiple.positions()).tensor();
                Tensor pick = copyPicks ? given.copy(builder) : given;
                builder.loop(pick.size(0), i -> checked.offset(pick.at(builder, i)));
                picks.put(axis, pick);
            } else if (index instanceof Index.Range range && !range.children().isEmpty()) {
                Node first = range.first() == null ? Node.of(1) : frame.scalar(range.first());
                Node count = checked.count(first, range.last() == null ? checked.size : frame.scalar(range.last()));
                views.replaceAll(view -> view.range(axis, first.minus(1), count));
            }
            kept++;
        }
        List<Selection> selections = new ArrayList<>();
        for (Tensor view : views) {
            selections.add(new Selection(view, picks));
        }
        return selections;
    }

    List<Node> sizes() {
        List<Node> sizes = new ArrayList<>(view.sizes());
        for (Map.Entry<Integer, Tensor> pick : picks.entrySet()) {
            sizes.set(pick.getKey(), pick.getValue().size(0));
        }
        return sizes;
    }

    /** Where an element of the selection lies in {@link #view}. */
    List<Node> locate(Builder builder, List<Node> indices) {
        List<Node> located = new ArrayList<>(indices);
        for (Map.Entry<Integer, Tensor> pick : picks.entrySet()) {
            located.set(
                    pick.getKey(),
                    pick.getValue().at(builder, indices.get(pick.getKey())).minus(1));
        }
        return located;
    }

    private Tensor read(Builder builder) {
        if (picks.isEmpty()) {
            return view.rank() == 0 ? view.copy(builder) : view;
        }
        // Indices repeat, so a recipe would run more than once for an element.
        Tensor stored = view.stored(builder);
        return Tensor.of(view.type(), sizes(), (inner, indices) -> stored.at(inner, locate(inner, indices)));
    }

    /** One dimension that is being indexed. */
    private record Axis(Activation frame, Expr.Indexed indexed, int position, Node size) {
        /** Checks an index, and gives it counted from 0. */
        Node offset(Node index) {
            Node offset = index.minus(1);
            if (!isCounterWithin(offset)) {
                insist(offset.ge(0).and(offset.lt(size)), "index {}", index);
            }
            return offset;
        }

        /** Checks a range, and gives its length. An empty range may lie anywhere. */
        Node count(Node first, Node last) {
            Node count = last.minus(first).plus(1);
            // The count of a backward range overflows if its end was never assigned.
            insist(
                    Node.select(last.lt(first), count.le(0), first.ge(1).and(last.le(size))),
                    "range {}:{}",
                    first,
                    last);
            return SizeMatch.same(frame.builder, count, size) ? size : count.max(0);
        }

        /** Spares the commonest checks: {@code x[n]} and {@code x[n - 1]} in a loop up to the size of x. */
        private boolean isCounterWithin(Node offset) {
            boolean shifted = offset.is(Basic.ADD) && offset.input(1).isConstant();
            Node passes = frame.procedure.passes.get(shifted ? offset.input(0) : offset);
            if (passes == null) {
                return false;
            }
            double shift = shifted ? offset.input(1).constant() : 0;
            Node spare = frame.builder.place(size.minus(passes));
            return shift >= 0 && spare.isConstant() && spare.constant() >= shift;
        }

        private void insist(Node condition, String what, Object... numbers) {
            Builder builder = frame.builder;
            builder.check(Check.FATAL, condition, () -> {
                builder.text(what, numbers);
                builder.text(" is outside 1:{} in {}", size, Diagnostic.quote(indexed.span()));
                if (indexed.indices().size() > 1) {
                    builder.text(", dimension {}", position + 1);
                }
            });
        }
    }
}
