package org.kemiri.internal.pass;

import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Variable;

/** Makes the coordinates constants to autodiff, so that a density's gradient costs nothing. */
public final class DetachPosition extends Rewriter {
    public static Block apply(Block density) {
        return new DetachPosition().rewrite(density);
    }

    @Override
    protected void visit(Node node) {
        super.visit(node);
        if (node.op() == Op.READ && node.variable() == Variable.POSITION) {
            map(node, value(node).detached());
        }
    }
}
