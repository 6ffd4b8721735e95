package org.kemiri.internal.compile;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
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
import org.kemiri.internal.threads.ShareLoops;

/** A density's gradient, in steps: a variant for the data's sizes, one for its nests, and one for what binding decided. */
final class CompiledDensity {
    /** Does a binding's data-only work, into the frame's shared buffers, and gives its gradient. */
    private interface Preparation {
        Executable run(Frame frame);
    }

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
    private final Preparation usual;

    /** For data sets whose inner loops are too long to keep columns for. */
    private @Nullable Preparation frugal;

    CompiledDensity(Pipeline pipeline, Block density, boolean speculate) {
        this.pipeline = pipeline;
        this.speculate = speculate;
        general = pipeline.general(density, speculate);
        usual = bySizes(true);
    }

    private Preparation bySizes(boolean innerLoops) {
        return among(pipeline.variants(
                general,
                Set.of(Op.FOR, Op.IF, Op.CALL),
                sized -> among(pipeline.byLengths(sized, innerLoops, even -> byNests(even, innerLoops)))));
    }

    private Preparation byNests(Block density, boolean innerLoops) {
        return among(pipeline.byNests(density, innerLoops, speculate, split -> staged(split, innerLoops)));
    }

    private static Preparation among(Variants<Preparation> variants) {
        return frame -> variants.select(frame).run(frame);
    }

    private Preparation staged(Block density, boolean innerLoops) {
        Stage.Halves halves = pipeline.staged(density, innerLoops);
        Executable early = new Bytecode(halves.early());
        Preparation late = among(pipeline.variants(halves.late(), Set.of(Op.IF), this::byProducts));
        return frame -> {
            early.link(frame).run();
            return late.run(frame);
        };
    }

    private Preparation byProducts(Block late) {
        return among(pipeline.byProducts(late, dense -> among(pipeline.bySparseProducts(dense, this::byWork))));
    }

    private Preparation byWork(Block late) {
        Predicate<Frame> isLong = ShareLoops.mayPay(late);
        Map<Boolean, Executable> gradients = new ConcurrentHashMap<>(2);
        return frame ->
                gradients.computeIfAbsent(isLong.test(frame), shared -> pipeline.gradient(late, speculate, shared));
    }

    private synchronized Preparation frugal() {
        if (frugal == null) {
            frugal = bySizes(false);
        }
        return frugal;
    }

    /** Does the data-only work, into the frame's shared buffers. Empty if a check fails there, whatever the position. */
    Optional<Executable> prepare(Frame frame) {
        return prepare(usual, frame);
    }

    private Optional<Executable> prepare(Preparation preparation, Frame frame) {
        try {
            return Optional.of(preparation.run(frame));
        } catch (Failure | IndexOutOfBoundsException e) {
            if (e == Context.ENDLESS) {
                return Optional.of(unused -> new GivingUp());
            }
            return e == Failure.CAPACITY ? prepare(frugal(), frame) : Optional.empty();
        }
    }
}
