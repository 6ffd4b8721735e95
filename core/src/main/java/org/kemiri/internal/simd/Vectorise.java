package org.kemiri.internal.simd;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.analysis.LoopDependence;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.KernelCall;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;

/** Gives each parallel loop a blocked form, which runs when the loop is long enough. It must be the last pass. */
public final class Vectorise extends Rewriter {
    /** Scheduling takes time quadratic in the size of the body. */
    private static final int LARGEST_BODY = 3000;

    private final int width;
    private final Accesses accesses;
    private final Scratch scratch = new Scratch();

    private Vectorise(Block procedure, int width) {
        this.width = width;
        accesses = new Accesses(procedure);
    }

    /** @param width the lanes of fused Vector API loops, or 0 for the plain form. Every width gives the same bits. */
    public static Block apply(Block procedure, int width) {
        return new Vectorise(procedure, width).rewrite(procedure);
    }

    /** Whether a procedure made by this pass calls kernels, which may have faster twins. */
    public static boolean hasKernels(Block vectorised) {
        boolean[] found = {false};
        vectorised.walk(node -> found[0] |=
                node.op() == Op.KERNEL && !node.subject(KernelCall.class).takesBuffers());
        return found[0];
    }

    @Override
    protected void visit(Node node) {
        Node written = node.op() == Op.ALLOCATE ? overwritten(node) : null;
        if (written != null) {
            KernelCall allocate = new KernelCall(Kernels.named("allocate"), List.of(node.variable()), 1);
            builder.kernel(allocate, value(node.input(0)), written, Node.of(node.constant()));
            return;
        }
        if (!LoopDependence.isParallel(node) || node.body().size() > LARGEST_BODY) {
            super.visit(node);
            return;
        }
        if (SliceLoops.emit(builder, node, this::value, width)) {
            return;
        }
        Schedule schedule = new Schedule(BlockSteps.of(node, accesses));
        double breakEven = Math.max(schedule.breakEven(node.body().nodes()), Kernels.LANES);
        Node count = value(node.input(0));
        builder.ifElse(
                breakEven < Kernels.BLOCK ? count.ge((int) breakEven) : Node.of(0),
                () -> blocks(node, schedule, count),
                () -> super.visit(node));
    }

    /** How many of a new buffer's first elements are written before anything reads one, if that is known. */
    private @Nullable Node overwritten(Node allocation) {
        List<Node> uses = new ArrayList<>(accesses.of(allocation.variable()));
        uses.removeIf(use -> use.op() == Op.LENGTH || !accesses.precedes(allocation, use));
        if (uses.isEmpty() || uses.get(0).op() != Op.WRITE) {
            return null;
        } else if (uses.get(0).home() == allocation.home()) {
            return Node.of(leadingStores(uses, allocation.home()));
        }
        Block body = uses.get(0).home();
        if (!body.hasIndex()
                || body.parent() != allocation.home()
                || uses.get(0).index() != body.index()
                || (uses.size() > 1 && body.encloses(uses.get(1).home()))) {
            return null;
        }
        Node count = accesses.owner(body).input(0);
        return count.op() == Op.SHARED
                ? Node.shared(count.variable())
                : accesses.precedes(count, allocation) ? value(count) : null;
    }

    /** How many of the first elements are stored to, at constant indices, before any other use. */
    private static int leadingStores(List<Node> uses, Block block) {
        BitSet stored = new BitSet();
        for (Node use : uses) {
            if (use.op() != Op.WRITE || use.home() != block || !use.input(0).isConstant()) {
                break;
            }
            int index = (int) use.input(0).constant();
            if (index >= 0 && index < uses.size()) {
                stored.set(index);
            }
        }
        return stored.nextClearBit(0);
    }

    private void blocks(Node loop, Schedule schedule, Node count) {
        Node blocks = count.minus(1).quotient(Node.of(Kernels.BLOCK)).plus(1);
        // With no loop around a single block, sums reach the gradient sooner. Only the fused form is fast enough to
        // show it.
        builder.ifElse(
                width > 0 ? count.le(Kernels.BLOCK) : Node.of(0),
                () -> block(loop, schedule, Node.of(0)),
                () -> builder.loop(blocks, number -> block(loop, schedule, number)));
    }

    private void block(Node loop, Schedule schedule, Node number) {
        new BlockEmitter(builder, loop, schedule, scratch, this::value, number, width).emit();
    }
}
