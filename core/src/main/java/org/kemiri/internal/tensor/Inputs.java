package org.kemiri.internal.tensor;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.Layout;
import org.kemiri.NdArray;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** Reads named values: the data while binding, the parameters while unconstraining. */
public final class Inputs {
    private Inputs() {}

    /**
     * Data, checked against its type and sizes and usable in every procedure if the sizes are. A variable with no
     * elements may be absent.
     */
    public static Tensor data(Builder builder, String name, Type type, List<Node> sizes) {
        Variable buffer = Variable.buffer(name, type, Variable.Scope.SHARED);
        builder.call(new Read(name), sizes, List.of(), List.of(buffer));
        return sizes.isEmpty() ? Tensor.scalar(Node.shared(buffer)) : Tensor.packed(buffer, sizes);
    }

    /** Like {@link #data}, but private to the procedure. */
    public static Tensor read(Builder builder, String name, Type type, List<Node> sizes) {
        Variable buffer = Variable.buffer(name, type, Variable.Scope.LOCAL);
        builder.call(new Read(name), sizes, List.of(), List.of(buffer));
        return Tensor.packed(buffer, sizes);
    }

    public static Node isGiven(Builder builder, String name) {
        Variable given = Variable.buffer("given", Type.INT, Variable.Scope.LOCAL);
        builder.call(new IsGiven(name), List.of(), List.of(), List.of(given));
        return builder.load(given, Node.of(0));
    }

    private record IsGiven(String name) implements ContextRoutine {
        @Override
        public String input() {
            return name;
        }

        @Override
        public void forward(Routine.Operands operands) {
            operands.output(0).allocate(1, operands.context().inputs.find(name).isPresent() ? 1 : 0);
        }
    }

    private record Read(String name) implements ContextRoutine {
        @Override
        public String input() {
            return name;
        }

        @Override
        public void forward(Routine.Operands operands) {
            List<Integer> sizes = ContextRoutine.sizes(name, operands);
            Buffer buffer = operands.output(0);
            NdArray given = operands.context().inputs.find(name).orElse(null);
            if (sizes.contains(0) && (given == null || given.length() == 0)) {
                buffer.resize(0);
                return;
            } else if (given == null) {
                throw new Failure(Check.FATAL, name + " is missing; it should be " + describe(sizes));
            } else if (!given.sizes().equals(sizes)) {
                throw new Failure(
                        Check.FATAL, name + " should be " + describe(sizes) + ", but is " + describe(given.sizes()));
            }
            buffer.resize(given.length());
            for (int i = 0; i < buffer.length; i++) {
                double value = given.get(i);
                if (buffer.type() == Type.INT && value != (int) value) {
                    String element = new Layout.Entry(name, Layout.Role.PARAMETER, true, sizes, 0).elementName(i);
                    throw new Failure(Check.FATAL, element + " must be an integer of 32 bits, but is " + value);
                }
                buffer.set(i, value);
            }
        }

        private static String describe(List<Integer> sizes) {
            List<String> parts = new ArrayList<>();
            sizes.forEach(size -> parts.add(size.toString()));
            return sizes.isEmpty() ? "a single number" : "an array of size " + String.join(" x ", parts);
        }
    }
}
