package org.kemiri.internal.ir;

import java.util.List;

/**
 * What a {@code KERNEL} node calls. The method takes the arrays of {@code buffers}, then the node's inputs.
 *
 * @param writes how many of the buffers, counted from the first, it changes
 */
public record KernelCall(StaticMethod method, List<Variable> buffers, int writes) {
    @Override
    public String toString() {
        return method.name();
    }
}
