package org.kemiri.internal.compile;

import java.util.Optional;
import java.util.Set;
import org.kemiri.internal.codegen.Bytecode;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.pass.Stage;
import org.kemiri.internal.runtime.Code;
import org.kemiri.internal.runtime.Frame;

/** A density's gradient, in two steps: a variant for the data's shape, then one for what its bind-time half decided. */
final class CompiledDensity {
    private record Staged(Code early, Variants<Code> gradients) {}

    private final Variants<Staged> shapes;

    CompiledDensity(Pipeline pipeline, Block density, boolean speculate) {
        shapes = pipeline.variants(pipeline.general(density, speculate), Set.of(Op.FOR, Op.IF, Op.CALL), shaped -> {
            Stage.Halves halves = pipeline.staged(shaped);
            return new Staged(
                    new Bytecode(halves.early()),
                    pipeline.variants(halves.late(), Set.of(Op.IF), late -> new Bytecode(pipeline.gradient(late))));
        });
    }

    /** Does the data-only work, into the frame's shared buffers. Empty if a check fails there, whatever the position. */
    Optional<Code> prepare(Frame frame) {
        Staged staged = shapes.select(frame);
        try {
            staged.early().link(frame).run();
        } catch (Failure | IndexOutOfBoundsException e) {
            return Optional.empty();
        }
        return Optional.of(staged.gradients().select(frame));
    }
}
