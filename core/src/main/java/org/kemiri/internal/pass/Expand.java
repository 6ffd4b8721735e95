package org.kemiri.internal.pass;

import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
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
        if (node.is(Basic.LOG1P_EXP) || node.is(Basic.INV_LOGIT)) {
            map(node, ((Basic) node.primitive()).definition(value(node.input(0))));
        } else if (node.is(Basic.DETACH)) {
            map(node, value(node.input(0)));
        } else {
            super.visit(node);
        }
    }
}
