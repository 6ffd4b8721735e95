package org.kemiri.internal.simd;

import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.analysis.Loops;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Rewriter;

/** Gives each parallel loop a blocked form, which runs when the loop is long enough. It must be the last pass. */
public final class Vectorise extends Rewriter {
    /** Scheduling takes time quadratic in the size of the body. */
    private static final int LARGEST_BODY = 3000;

    private final Accesses accesses;
    private final Scratch scratch = new Scratch();

    private Vectorise(Block procedure) {
        accesses = new Accesses(procedure);
    }

    public static Block apply(Block procedure) {
        return new Vectorise(procedure).rewrite(procedure);
    }

    @Override
    protected void visit(Node node) {
        if (!Loops.isParallel(node) || node.body().size() > LARGEST_BODY) {
            super.visit(node);
            return;
        }
        Schedule schedule = new Schedule(Steps.of(node, accesses));
        double breakEven = Math.max(schedule.breakEven(node.body().nodes()), Kernels.LANES);
        Node count = value(node.input(0));
        Node blocks = count.minus(1).quotient(Node.of(Kernels.BLOCK)).plus(1);
        builder.ifElse(
                breakEven < Kernels.BLOCK ? count.ge((int) breakEven) : Node.of(0),
                () -> builder.loop(
                        blocks,
                        number -> new BlockEmitter(builder, node, schedule, scratch, this::value, number).emit()),
                () -> super.visit(node));
    }
}
