package org.kemiri.internal.simd;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;

/** What a blocked loop does for one node of the original, to a whole block. */
final class Step {
    enum Kind {
        /** A contiguous read that can wait until its first use. */
        LOAD,
        /** Real arithmetic, which joins its neighbours in a loop that the JIT vectorises. */
        ARITHMETIC,
        /** Anything else, which joins its neighbours in a scalar loop. */
        SCALAR,
        KERNEL
    }

    /** Emits a kernel step. */
    interface Action {
        void emit(BlockEmitter block);
    }

    final Kind kind;
    final Node node;

    /** The values that must be in block buffers. A kernel's may be loop invariants, which are then broadcast. */
    final List<Node> operands;

    final Action action;

    /** Steps that must come first although this one does not use their values. */
    final List<Step> after = new ArrayList<>();

    Step(Kind kind, Node node, List<Node> operands, Action action) {
        this.kind = kind;
        this.node = node;
        this.operands = operands;
        this.action = action;
    }

    /** Whether it sums the products of its two operands. */
    boolean isDot() {
        return kind == Kind.KERNEL && node.op() == Op.ADD && operands.size() == 2;
    }
}
