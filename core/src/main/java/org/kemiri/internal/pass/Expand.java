package org.kemiri.internal.pass;

import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;

/**
 * Once derivatives have been taken, replaces primitives by their definitions, so that a function and its derivative share
 * their exponential.
 */
public final class Expand extends Rewriter {
    public static Block apply(Block procedure) {
        return new Expand().rewrite(procedure);
    }

    @Override
    protected void visit(Node node) {
        if (node.op() == Op.PRIMITIVE && node.primitive() instanceof Basic basic && basic.isDefined()) {
            Node second = node.inputs().size() > 1 ? value(node.input(1)) : Node.of(0.0);
            map(node, basic.definition(value(node.input(0)), second));
        } else if (node.is(Basic.DETACH)) {
            map(node, value(node.input(0)));
        } else {
            super.visit(node);
        }
    }
}
