package org.kemiri.internal.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operation on whole buffers, written in Java with its own derivative rule: a factorisation, a solver, a sort. It is
 * immutable; scratch space belongs to its workers, of which each call site has one per thread.
 */
public interface Routine {
    String name();

    Worker newWorker();

    /**
     * Whether the outputs depend on the operands alone and nothing else happens, failures apart. Only such a call may be
     * moved to bind time.
     */
    default boolean isPure() {
        return true;
    }

    /** The name of the input value that it reads, if it would be pure but for that. */
    default @Nullable String input() {
        return null;
    }

    /**
     * Emits the same work as plain loops, if that is better for these integers, and says whether it did. Some of the
     * integers may have become constants since the front end made the call.
     */
    default boolean expand(Builder builder, List<Node> integers, List<Variable> inputs, List<Variable> outputs) {
        return false;
    }

    /**
     * Whether it maps each column of its second input to a column of its only output, the first integer being that
     * column's length and the last the number of columns. Calls that share their first input can then be made as one.
     */
    default boolean actsOnColumns() {
        return false;
    }

    /**
     * For a routine with no operands that marks a place in a procedure, the one that marks it in the backward sweep. No
     * loop is moved across such a mark.
     */
    default @Nullable Routine mirror() {
        return null;
    }

    /** Whether it is the product of its two inputs, whose integers are the rows, the inner size and the columns. */
    default boolean isProduct() {
        return false;
    }

    /** Once warm, neither method may allocate. Either reports a problem by throwing a {@link Failure}. */
    interface Worker {
        /** Sizes every output with {@link Buffer#resize} and fills it. Inputs must not be changed. */
        void forward(Operands operands);

        /**
         * Adds to each input adjoint that is not null. Inputs and outputs hold what they held after {@code forward},
         * but the worker may have run on other operands since: keep what is needed in an extra output. Output adjoints
         * may be overwritten. Two inputs may be one buffer, and so may their adjoints.
         */
        default void backward(Operands operands) {
            throw new IllegalStateException(getClass().getName() + " has no derivative");
        }
    }

    /** What one call works on. Arrays may be longer than their buffers. */
    interface Operands {
        int integerCount();

        int integer(int position);

        Buffer input(int position);

        Buffer output(int position);

        /** Whether {@code backward} will follow and want this input's adjoint. */
        boolean isActive(int input);

        double @Nullable [] inputAdjoint(int position);

        double[] outputAdjoint(int position);

        Function.Instance function(int position);

        Context context();
    }
}
