package org.kemiri.internal.compile;

import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.codegen.Bytecode;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Context;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.pass.Stage;
import org.kemiri.internal.runtime.Executable;
import org.kemiri.internal.runtime.Frame;
import org.kemiri.internal.runtime.Linked;

/** A density's gradient, in two steps: a variant for the data's shape, then one for what its bind-time half decided. */
final class CompiledDensity {
    private record Staged(Executable early, Variants<Executable> gradients) {}

    /** For a data-only loop that never ends, which the interpreter would take far longer to give up on. */
    private static final class GivingUp extends Linked {
        @Override
        public void run() {
            throw Context.ENDLESS;
        }
    }

    private final Pipeline pipeline;
    private final boolean speculate;
    private final Block general;
    private final Variants<Staged> shapes;

    /** For data sets whose inner loops are too long to keep columns for. */
    private @Nullable Variants<Staged> frugalShapes;

    CompiledDensity(Pipeline pipeline, Block density, boolean speculate) {
        this.pipeline = pipeline;
        this.speculate = speculate;
        general = pipeline.general(density, speculate);
        shapes = shapes(true);
    }

    private Variants<Staged> shapes(boolean innerLoops) {
        return pipeline.variants(general, Set.of(Op.FOR, Op.IF, Op.CALL), shaped -> {
            Stage.Halves halves = pipeline.staged(shaped, innerLoops);
            return new Staged(
                    new Bytecode(halves.early()),
                    pipeline.variants(halves.late(), Set.of(Op.IF), late -> pipeline.gradient(late, speculate)));
        });
    }

    private synchronized Variants<Staged> frugalShapes() {
        if (frugalShapes == null) {
            frugalShapes = shapes(false);
        }
        return frugalShapes;
    }

    /** Does the data-only work, into the frame's shared buffers. Empty if a check fails there, whatever the position. */
    Optional<Executable> prepare(Frame frame) {
        return prepare(shapes.select(frame), frame);
    }

    private Optional<Executable> prepare(Staged staged, Frame frame) {
        try {
            staged.early().link(frame).run();
        } catch (Failure | IndexOutOfBoundsException e) {
            if (e == Context.ENDLESS) {
                return Optional.of(unused -> new GivingUp());
            }
            return e == Failure.CAPACITY ? prepare(frugalShapes().select(frame), frame) : Optional.empty();
        }
        return Optional.of(staged.gradients().select(frame));
    }
}
