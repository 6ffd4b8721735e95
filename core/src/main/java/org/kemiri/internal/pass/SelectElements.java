package org.kemiri.internal.pass;

import java.util.List;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;

/**
 * In a loop, reads an element of a short private buffer by selecting among all its elements. Every index is then a
 * constant, so the buffer dissolves into values, and a loop like that of {@code log_softmax(x[n])[y[n]]} can be vectorised.
 */
public final class SelectElements extends Rewriter {
    private final Accesses accesses;

    private SelectElements(Block procedure) {
        accesses = new Accesses(procedure);
    }

    public static Block apply(Block procedure) {
        return new SelectElements(procedure).rewrite(procedure);
    }

    @Override
    protected void visit(Node node) {
        int length = node.op() == Op.READ
                        && node.variable().isBuffer()
                        && !node.input(0).isConstant()
                ? length(node)
                : 0;
        if (length == 0) {
            super.visit(node);
            return;
        }
        Node index = value(node.input(0));
        Node element = builder.load(node.variable(), Node.of(0));
        for (int i = 1; i < length; i++) {
            element = Node.select(index.eq(i), builder.load(node.variable(), Node.of(i)), element);
        }
        map(node, element);
    }

    /** Of the buffer that is read, or 0 unless it would dissolve. */
    private int length(Node read) {
        List<Node> all = accesses.of(read.variable());
        Node allocation = all.get(0);
        Block body = allocation.home();
        if (allocation.op() != Op.ALLOCATE || !body.isLoopBody() || !accesses.isPrivateTo(read.variable(), body)) {
            return 0;
        }
        for (Node access : all.subList(1, all.size())) {
            boolean writes = access.op() == Op.WRITE || access.op() == Op.ADD;
            if (access.home() != body
                    || !(access.op() == Op.READ || (writes && access.input(0).isConstant()))) {
                return 0;
            }
        }
        Node length = allocation.input(0);
        return length.isConstant() && length.constant() > 0 && length.constant() <= Unroll.LONGEST
                ? (int) length.constant()
                : 0;
    }
}
