package org.kemiri.internal.pass;

import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.RoutineCall;

/**
 * Writes out short loops of known length, and routines on operands of known size. That leaves the loop over the rows
 * with straight-line code, which can be vectorised, and lets small vectors live in registers.
 */
public final class Unroll extends Rewriter {
    /** The longest loop that is written out, if it lies inside another. */
    public static final int LONGEST = 32;

    private static final int LONGEST_OUTERMOST = 8;
    private static final int NODES_PER_LOOP = 500;

    /** Past this, the JIT compiler would lose more than the code gains. */
    private static final int NODES_IN_ALL = 4000;

    private int budget;
    private boolean changed;

    private Unroll(Block procedure) {
        budget = NODES_IN_ALL - procedure.size();
    }

    public static Block apply(Block procedure) {
        Block result = procedure;
        while (true) {
            Unroll pass = new Unroll(result);
            Block unrolled = pass.rewrite(result);
            if (!pass.changed) {
                return result;
            }
            result = Simplify.apply(unrolled);
        }
    }

    @Override
    protected void visit(Node node) {
        if (node.op() == Op.FOR && pays(node)) {
            changed = true;
            for (int index = 0; index < node.input(0).constant(); index++) {
                body(node, Node.of(index));
            }
        } else if (node.op() == Op.CALL && expands(node)) {
            changed = true;
        } else {
            super.visit(node);
        }
    }

    private boolean expands(Node node) {
        RoutineCall call = node.subject(RoutineCall.class);
        return call.active().isEmpty() && call.routine().expand(builder, inputs(node), call.inputs(), call.outputs());
    }

    private boolean pays(Node loop) {
        Node count = loop.input(0);
        int longest = builder.current().loopDepth() > 0 ? LONGEST : LONGEST_OUTERMOST;
        if (!count.isConstant() || count.constant() > longest) {
            return false;
        }
        int growth = ((int) count.constant() - 1) * loop.body().size();
        if (growth > 0 && (growth > Math.min(budget, NODES_PER_LOOP) || !hasOnlyTriangularLoops(loop.body()))) {
            return false;
        }
        budget -= growth;
        return true;
    }

    /** Inner loops and calls go first, unless a loop's length becomes known only by writing this one out. */
    private static boolean hasOnlyTriangularLoops(Block body) {
        boolean[] result = {true};
        body.walk(node -> {
            if (node.op() == Op.WHILE || node.op() == Op.FOR || node.op() == Op.CALL) {
                result[0] &= node.op() == Op.FOR && !node.input(0).isConstant() && isOfIndices(node.input(0), 4);
            }
        });
        return result[0];
    }

    private static boolean isOfIndices(Node value, int depth) {
        if (value.op() != Op.PRIMITIVE) {
            return value.isConstant() || value.op() == Op.INDEX;
        }
        return depth > 0 && isOfIndices(value.input(0), depth - 1) && isOfIndices(value.value(), depth - 1);
    }
}
