package org.kemiri.internal.solve;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Function;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/**
 * A user's function, with the arguments that a solver hands on to it unchanged. It is compiled as a {@link Function}
 * whose reals are the solver's own operands and then those arguments. Data that is already shared is not copied.
 *
 * @param name for messages
 */
public record Callback(String name, List<Tensor> arguments, Body body) {
    /** Emits the function. It runs in a procedure of its own, so it may use only what it is given and shared values. */
    @FunctionalInterface
    public interface Body {
        /** The operands are the solver's own, and then the callback's arguments. */
        Tensor emit(Builder builder, List<Tensor> operands);
    }

    /** Makes a solver that has this many inputs; {@link SolverRun} reads those of the callback. */
    interface Solver {
        Routine of(String function, int inputCount);
    }

    /**
     * Emits a solver's call.
     *
     * @param own the operands that the solver fills in, of which only the sizes count. The result must have the sizes
     *     of the last.
     * @param inputs the solver's inputs, to which the callback's integers and then each of its reals are appended
     */
    void call(Builder builder, Solver solver, List<Tensor> own, List<Tensor> inputs, List<Variable> outputs) {
        List<Variable> buffers = new ArrayList<>();
        for (Tensor input : inputs) {
            buffers.add(input.map(Type.REAL, Node::toReal).buffer(builder));
        }
        List<Tensor> operands = new ArrayList<>(own);
        operands.addAll(arguments);
        List<@Nullable Tensor> shared = new ArrayList<>();
        List<Tensor> sizes = new ArrayList<>();
        List<Tensor> integers = new ArrayList<>();
        List<Variable> reals = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            Tensor operand = operands.get(i).rank() == 0 ? operands.get(i).copy(builder) : operands.get(i);
            boolean isShared = i >= own.size() && isShared(builder, operand);
            shared.add(isShared ? operand : null);
            for (Node size : operand.sizes()) {
                if (!size.isPortable()) {
                    sizes.add(Tensor.scalar(size));
                }
            }
            if (i >= own.size() && !isShared) {
                if (operand.type() == Type.INT) {
                    integers.add(operand);
                } else {
                    reals.add(operand.buffer(builder));
                }
            }
        }
        integers.addAll(0, sizes);
        buffers.add(concatenate(builder, integers));
        buffers.addAll(reals);
        Function function = new Function(name, inner -> emit(inner, operands, shared, own.size(), sizes.size()));
        builder.call(solver.of(name, buffers.size()), List.of(), buffers, outputs, function);
    }

    private void emit(Builder builder, List<Tensor> outer, List<@Nullable Tensor> shared, int own, int sizeCount) {
        List<Tensor> operands = new ArrayList<>();
        int nextSize = 0;
        Node nextInteger = Node.of(sizeCount);
        Node nextReal = Node.of(0);
        for (int i = 0; i < outer.size(); i++) {
            List<Node> sizes = new ArrayList<>();
            for (Node size : outer.get(i).sizes()) {
                sizes.add(size.isPortable() ? size : builder.load(Function.INT_ARGUMENTS, Node.of(nextSize++)));
            }
            Tensor same = shared.get(i);
            if (same != null) {
                operands.add(same);
            } else if (i >= own && outer.get(i).type() == Type.INT) {
                operands.add(view(builder, Function.INT_ARGUMENTS, nextInteger, sizes));
                nextInteger = nextInteger.plus(Tensor.product(sizes));
            } else {
                operands.add(view(builder, Function.ARGUMENTS, nextReal, sizes));
                nextReal = nextReal.plus(Tensor.product(sizes));
            }
        }
        Node expected = operands.get(own - 1).length();
        Tensor result = body.emit(builder, operands);
        builder.insist(
                result.length().eq(expected),
                "{} returned {} values, but must return {}",
                name,
                result.length(),
                expected);
        builder.allocate(Function.RESULTS, result.length(), 0);
        Tensor.packed(Function.RESULTS, result.sizes()).assign(builder, result);
    }

    private static boolean isShared(Builder builder, Tensor operand) {
        if (operand.rank() == 0) {
            return operand.at(builder).isPortable();
        }
        Tensor.Storage storage = operand.storage();
        return storage != null
                && storage.buffer().scope() == Variable.Scope.SHARED
                && storage.address(operand.sizes()).isPortable();
    }

    private static Variable concatenate(Builder builder, List<Tensor> parts) {
        Node length = Node.of(0);
        for (Tensor part : parts) {
            length = length.plus(part.length());
        }
        Variable buffer = builder.buffer("integers", Type.INT, length, 0);
        Node offset = Node.of(0);
        for (Tensor part : parts) {
            slice(buffer, offset, part.sizes()).assign(builder, part);
            offset = offset.plus(part.length());
        }
        return buffer;
    }

    private static Tensor view(Builder builder, Variable buffer, Node offset, List<Node> sizes) {
        Tensor slice = slice(buffer, offset, sizes);
        return sizes.isEmpty() ? slice.copy(builder) : slice;
    }

    private static Tensor slice(Variable buffer, Node offset, List<Node> sizes) {
        return Tensor.view(sizes, new Tensor.Storage(buffer, offset, Tensor.strides(sizes, 0)));
    }

    /** A solver's settings, as one input. */
    static Tensor settings(Builder builder, Node... values) {
        Tensor settings = Tensor.allocate(builder, "settings", Type.REAL, List.of(Node.of(values.length)), 0);
        for (int i = 0; i < values.length; i++) {
            builder.require(
                    values[i].gt(0).and(values[i].isFinite()),
                    "a solver's tolerances and step limit must be positive and finite, but one is {}",
                    values[i]);
            settings.set(builder, List.of(Node.of(i)), values[i]);
        }
        return settings;
    }

    /** Rejects the point unless every element is finite. */
    static Tensor finite(Builder builder, String role, Tensor values) {
        Tensor stored = values.stored(builder);
        Tensor.forEachIndex(builder, stored.sizes(), indices -> {
            Node value = stored.at(builder, indices);
            builder.require(value.isFinite(), "{} must be finite, but holds {}", role, value);
        });
        return stored;
    }
}
