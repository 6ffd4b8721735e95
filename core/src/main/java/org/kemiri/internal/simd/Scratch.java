package org.kemiri.internal.simd;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** A procedure's block buffers. The one released last is taken first, as it is still in the cache. */
final class Scratch {
    private final List<Variable> free = new ArrayList<>();

    Variable take(Type type) {
        for (int i = free.size() - 1; i >= 0; i--) {
            if (free.get(i).type() == type) {
                return free.remove(i);
            }
        }
        return Variable.buffer("block", type, Variable.Scope.LOCAL);
    }

    void release(Variable buffer) {
        free.add(buffer);
    }
}
