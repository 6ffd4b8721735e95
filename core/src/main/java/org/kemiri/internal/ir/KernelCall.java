package org.kemiri.internal.ir;

import java.util.List;

/**
 * What a {@code KERNEL} node calls. The method takes the arrays of {@code buffers}, then the node's inputs.
 *
 * @param writes how many of the buffers, counted from the first, it changes
 */
public record KernelCall(StaticMethod method, List<Variable> buffers, int writes) {
    /** Whether the method takes the buffers themselves, and so may change which arrays they hold. */
    public boolean takesBuffers() {
        return method.reflect().getParameterTypes()[0] == Buffer.class;
    }

    @Override
    public String toString() {
        return method.name();
    }
}
