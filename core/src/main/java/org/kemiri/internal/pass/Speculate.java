package org.kemiri.internal.pass;

import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;

/**
 * Assumes that the conditions marked as rare are false, and checks that they are. The formulas for extreme arguments then
 * cost a comparison, and whoever runs the code falls back on the general procedure at a point that needs them.
 */
public final class Speculate extends Rewriter {
    private final boolean assume;

    private Speculate(boolean assume) {
        this.assume = assume;
    }

    /** @param assume false to drop the marks and keep every case */
    public static Block apply(Block procedure, boolean assume) {
        return new Speculate(assume && canRunTwice(procedure)).rewrite(procedure);
    }

    /** Unless it prints. */
    static boolean canRunTwice(Block procedure) {
        boolean[] silent = {true};
        procedure.walk(node -> silent[0] &= node.op() != Op.PRINT);
        return silent[0];
    }

    @Override
    protected void visit(Node node) {
        if (!node.is(Basic.RARELY)) {
            super.visit(node);
        } else if (assume) {
            builder.check(Check.ASSUMPTION, value(node.input(0)).not(), null);
            map(node, Node.of(0));
        } else {
            map(node, value(node.input(0)));
        }
    }
}
