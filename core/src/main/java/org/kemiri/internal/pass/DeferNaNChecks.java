package org.kemiri.internal.pass;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Variable;

/**
 * Where a NaN is sure to reach the target, leaves the check for it to the end: the gradient assumes that the density is
 * not NaN, and whoever runs it falls back on the procedure with every check if it is.
 */
public final class DeferNaNChecks extends Rewriter {
    private static final Set<Basic> PASSING_ON_NAN = EnumSet.of(
            Basic.ADD,
            Basic.SUBTRACT,
            Basic.MULTIPLY,
            Basic.DIVIDE,
            Basic.NEGATE,
            Basic.ABS,
            Basic.EXP,
            Basic.LOG,
            Basic.LOG1P,
            Basic.LOG1P_EXP);

    private final Set<Node> deferred = new HashSet<>();

    private DeferNaNChecks() {}

    /** What {@code differentiate} makes of the density without those checks, and with the assumption. */
    public static Block around(UnaryOperator<Block> differentiate, Block density) {
        DeferNaNChecks pass = new DeferNaNChecks();
        if (isSafeToRunOn(density)) {
            pass.collect(density);
        }
        return pass.deferred.isEmpty()
                ? differentiate.apply(density)
                : new Assume().rewrite(differentiate.apply(pass.rewrite(density)));
    }

    /** Nothing may print, loop without end or call out on a NaN, and the target may only be added to. */
    private static boolean isSafeToRunOn(Block density) {
        boolean[] safe = {true};
        density.walk(node -> {
            Op op = node.op();
            boolean usesTarget = node.hasVariable() && node.variable() == Variable.TARGET;
            safe[0] &= op != Op.PRINT && op != Op.WHILE && op != Op.CALL && (!usesTarget || op == Op.ADD);
        });
        return safe[0];
    }

    private void collect(Block block) {
        Set<Node> reaching = reachingTarget(block);
        for (Node node : block.nodes()) {
            node.blocks().forEach(this::collect);
            if (node.op() == Op.CHECK && node.subject(Check.class) == Check.REJECT) {
                Node test = node.input(0);
                if (test.is(Basic.EQUAL) && test.input(0) == test.input(1) && reaching.contains(test.input(0))) {
                    deferred.add(node);
                }
            }
        }
    }

    /** The values that make the target NaN if they are NaN when the block runs. */
    private static Set<Node> reachingTarget(Block block) {
        Set<Node> reaching = new HashSet<>();
        Deque<Node> pending = new ArrayDeque<>();
        for (Node node : block.nodes()) {
            if (node.op() == Op.ADD && node.variable() == Variable.TARGET) {
                pending.push(node.value());
            }
        }
        while (!pending.isEmpty()) {
            Node value = pending.pop();
            boolean passesOn = value.op() == Op.PRIMITIVE
                    && value.primitive() instanceof Basic basic
                    && PASSING_ON_NAN.contains(basic);
            if (reaching.add(value) && passesOn && value.home() == block) {
                pending.addAll(value.inputs());
            }
        }
        return reaching;
    }

    @Override
    protected void visit(Node node) {
        if (!deferred.contains(node)) {
            super.visit(node);
        }
    }

    private static final class Assume extends Rewriter {
        @Override
        protected void visit(Node node) {
            if (node.op() == Op.WRITE && node.variable() == Variable.DENSITY) {
                builder.check(Check.ASSUMPTION, value(node.value()).isNaN().not(), null);
            }
            super.visit(node);
        }
    }
}
