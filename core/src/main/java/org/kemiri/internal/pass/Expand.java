package org.kemiri.internal.pass;

import java.util.HashSet;
import java.util.Set;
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
    /** Each x of a log(1 + exp(x)), unless a logistic function of -x could share its exponential. */
    private final Set<Node> oneSided = new HashSet<>();

    private Expand(Block procedure) {
        Set<Node> arguments = new HashSet<>();
        procedure.walk(node -> {
            if (isLogistic(node)) {
                arguments.add(node.input(0));
            }
            if (node.is(Basic.LOG1P_EXP)) {
                oneSided.add(node.input(0));
            }
        });
        for (Node x : arguments) {
            if (x.is(Basic.NEGATE) && arguments.contains(x.input(0))) {
                oneSided.remove(x);
                oneSided.remove(x.input(0));
            }
        }
    }

    public static Block apply(Block procedure) {
        return new Expand(procedure).rewrite(procedure);
    }

    private static boolean isLogistic(Node node) {
        return node.is(Basic.LOG1P_EXP) || node.is(Basic.INV_LOGIT);
    }

    @Override
    protected void visit(Node node) {
        if (isLogistic(node) && oneSided.contains(node.input(0))) {
            map(node, ((Basic) node.primitive()).definitionByOdds(value(node.input(0))));
        } else if (node.op() == Op.PRIMITIVE && node.primitive() instanceof Basic basic && basic.isDefined()) {
            Node second = node.inputs().size() > 1 ? value(node.input(1)) : Node.of(0.0);
            map(node, basic.definition(value(node.input(0)), second));
        } else if (node.is(Basic.DETACH) || node.is(Basic.LOG_TOTAL)) {
            map(node, value(node.input(0)));
        } else if (node.is(Basic.SELECT) && node.input(0).is(Basic.IS_FINITE)) {
            // A comparison stays on the SIMD path.
            Node isFinite = value(node.input(0).input(0)).abs().le(Double.MAX_VALUE);
            map(node, Node.select(isFinite, value(node.input(1)), value(node.input(2))));
        } else {
            super.visit(node);
        }
    }
}
