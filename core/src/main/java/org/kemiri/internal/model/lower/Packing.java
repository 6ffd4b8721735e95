package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Function;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Tensor;

/** How values cross into or out of a {@link Function}: each part's sizes, then its elements, in two flat buffers. */
final class Packing {
    record Buffers(Variable reals, Variable ints) {
        static final Buffers ARGUMENTS = new Buffers(Function.ARGUMENTS, Function.INT_ARGUMENTS);
        static final Buffers RESULTS = new Buffers(Function.RESULTS, Function.INT_RESULTS);

        static Buffers local(String name) {
            return new Buffers(
                    Variable.buffer(name, org.kemiri.internal.ir.Type.REAL, Variable.Scope.LOCAL),
                    Variable.buffer(name, org.kemiri.internal.ir.Type.INT, Variable.Scope.LOCAL));
        }

        List<Variable> both() {
            return List.of(reals, ints);
        }
    }

    private final List<Type> types;

    Packing(List<Type> types) {
        this.types = List.copyOf(types);
    }

    void write(Builder builder, List<Value> values, Buffers buffers) {
        List<Tensor> parts = Calls.tensors(values);
        Cursor end = new Cursor(buffers);
        for (Tensor part : parts) {
            end.next(org.kemiri.internal.ir.Type.INT, List.of(Node.of(part.rank())));
            end.next(part.type(), part.sizes());
        }
        builder.allocate(buffers.reals(), end.reals, 0);
        builder.allocate(buffers.ints(), end.ints, 0);
        Cursor cursor = new Cursor(buffers);
        for (Tensor part : parts) {
            for (Node size : part.sizes()) {
                cursor.next(org.kemiri.internal.ir.Type.INT, List.of()).set(builder, List.of(), size);
            }
            cursor.next(part.type(), part.sizes()).assign(builder, part);
        }
    }

    List<Value> read(Builder builder, Buffers buffers) {
        Cursor cursor = new Cursor(buffers);
        List<Value> values = new ArrayList<>();
        for (Type type : types) {
            List<Tensor> parts = new ArrayList<>();
            for (Type part : Types.parts(type)) {
                List<Node> sizes = new ArrayList<>();
                for (int axis = 0; axis < part.rank(); axis++) {
                    sizes.add(cursor.next(org.kemiri.internal.ir.Type.INT, List.of())
                            .at(builder));
                }
                parts.add(cursor.next(Types.element(part), sizes).stored(builder));
            }
            values.add(new Value(parts));
        }
        return values;
    }

    private static final class Cursor {
        private final Buffers buffers;
        private Node reals = Node.of(0);
        private Node ints = Node.of(0);

        Cursor(Buffers buffers) {
            this.buffers = buffers;
        }

        /** A view of the next elements of one of the buffers. */
        Tensor next(org.kemiri.internal.ir.Type type, List<Node> sizes) {
            boolean real = type == org.kemiri.internal.ir.Type.REAL;
            Tensor view = Tensor.view(
                    sizes,
                    new Tensor.Storage(
                            real ? buffers.reals() : buffers.ints(), real ? reals : ints, Tensor.strides(sizes, 0)));
            if (real) {
                reals = reals.plus(view.length());
            } else {
                ints = ints.plus(view.length());
            }
            return view;
        }
    }
}
