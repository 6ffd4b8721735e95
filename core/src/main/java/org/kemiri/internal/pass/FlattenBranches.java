package org.kemiri.internal.pass;

import java.util.Set;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.analysis.BindingTimes;
import org.kemiri.internal.analysis.Effects;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Variable;

/** Turns branches into selections where that makes a loop's body straight-line code with independent passes. */
public final class FlattenBranches extends Rewriter {
    private final Accesses accesses;
    private final BindingTimes times;
    private boolean flattening;
    private Node reached = Node.of(1);

    private FlattenBranches(Block procedure) {
        accesses = new Accesses(procedure);
        times = new BindingTimes(procedure, false, Set.of());
    }

    public static Block apply(Block procedure) {
        return new FlattenBranches(procedure).rewrite(procedure);
    }

    @Override
    protected void visit(Node node) {
        if (node.op() == Op.FOR) {
            flattening = isFlat(node.body(), false) && carriesNothing(node);
            super.visit(node);
            flattening = false;
        } else if (flattening && node.op() == Op.IF) {
            Node before = reached;
            Node condition = value(node.input(0));
            reached = before.and(condition);
            block(node.body());
            reached = before.and(condition.not());
            block(node.blocks().get(1));
            reached = before;
        } else if (reached.isConstant(1) || node.op().isPure()) {
            super.visit(node);
        } else {
            guarded(node);
        }
    }

    private void guarded(Node node) {
        if (node.op() == Op.CHECK) {
            builder.check(node.subject(Check.class), reached.not().or(value(node.input(0))), null);
            return;
        }
        Variable variable = node.variable();
        if (node.op() == Op.READ) {
            map(node, variable.isBuffer() ? builder.load(variable, inRange(node)) : builder.get(variable));
        } else if (node.op() == Op.ADD) {
            builder.add(variable, Node.select(reached, value(node.value()), Node.of(0)));
        } else {
            boolean first = accesses.of(variable).get(0) == node;
            Node stored = value(node.value());
            builder.set(variable, first ? stored : Node.select(reached, stored, builder.get(variable)));
        }
    }

    /** The index, or 0 where it is out of range. It does not depend on the branch, so equal reads stay equal. */
    private Node inRange(Node read) {
        Node index = value(read.input(0));
        return Node.select(index.ge(0).and(index.lt(builder.length(read.variable()))), index, Node.of(0));
    }

    private boolean isFlat(Block block, boolean conditional) {
        for (Node node : block.nodes()) {
            boolean flat = switch (node.op()) {
                case IF -> isFlat(node.body(), true) && isFlat(node.blocks().get(1), true);
                // Both sides will run, which only pays for what has a SIMD form or runs at bind time.
                case PRIMITIVE -> !conditional || node.primitive() instanceof Basic || !times.isLate(node);
                case WRITE, ADD -> !conditional || !node.variable().isBuffer();
                default -> node.op() == Op.READ || node.op() == Op.CHECK;
            };
            if (!flat) {
                return false;
            }
        }
        return true;
    }

    private boolean carriesNothing(Node loop) {
        Effects effects = Effects.of(loop);
        for (Variable variable : effects.written) {
            boolean carried =
                    variable.isBuffer() ? effects.read.contains(variable) : effects.conflictsOn(variable, effects);
            if (carried && !accesses.isPrivateTo(variable, loop.body())) {
                return false;
            }
        }
        return true;
    }
}
