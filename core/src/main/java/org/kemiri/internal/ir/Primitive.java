package org.kemiri.internal.ir;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A scalar function with a derivative rule. It must be pure and total: the compiler may evaluate it where the program
 * would not have, so outside its domain it gives NaN, and never throws or runs without end.
 */
public interface Primitive {
    String name();

    /** The method that computes it. Null only for the {@link Basic} primitives that are JVM instructions. */
    @Nullable
    StaticMethod method();

    /**
     * The derivative in the real argument at {@code position}, or null if it is zero.
     *
     * @param result this primitive's value at {@code arguments}
     */
    @Nullable
    Node partial(int position, List<Node> arguments, Node result);

    /** Integers travel as doubles, which hold them exactly. */
    default double evaluate(Type result, double[] arguments) {
        return Objects.requireNonNull(method()).evaluate(arguments);
    }
}
