package org.kemiri.internal.compile;

import java.util.function.UnaryOperator;
import org.kemiri.internal.autodiff.Differentiate;
import org.kemiri.internal.codegen.Bytecode;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.pass.Expand;
import org.kemiri.internal.pass.FlattenBranches;
import org.kemiri.internal.pass.FuseLoops;
import org.kemiri.internal.pass.MergeSums;
import org.kemiri.internal.pass.Simplify;
import org.kemiri.internal.pass.Speculate;
import org.kemiri.internal.pass.Stage;
import org.kemiri.internal.pass.Unroll;
import org.kemiri.internal.rows.CompressRows;
import org.kemiri.internal.runtime.Code;
import org.kemiri.internal.runtime.Engine;
import org.kemiri.internal.simd.Vectorise;

/** The order of the passes. */
final class Pipeline extends Engine {
    Pipeline(Object emitting) {
        super(emitting);
    }

    /** Everything but a density: scalar code, with little spent on making it. */
    @Override
    public Code code(Block procedure, UnaryOperator<Block> transform) {
        Block simple = Unroll.apply(Simplify.apply(procedure));
        Block transformed = transform.apply(simple);
        return new Bytecode(Expand.apply(transformed == simple ? simple : Simplify.apply(transformed)));
    }

    /** What can be done to a density before any size is known. */
    static Block general(Block density, boolean speculate) {
        return Simplify.apply(Speculate.apply(density, speculate));
    }

    /** From a density whose small sizes are constants, its bind-time half and what is left. */
    static Stage.Halves staged(Block density) {
        Block flat = Simplify.apply(FlattenBranches.apply(MergeSums.apply(Unroll.apply(density))));
        Stage.Halves halves = CompressRows.apply(Stage.apply(Simplify.apply(FuseLoops.apply(MergeSums.apply(flat)))));
        return new Stage.Halves(Expand.apply(halves.early()), halves.late());
    }

    static Block gradient(Block late) {
        return Vectorise.apply(Simplify.apply(Expand.apply(Differentiate.gradient(late))));
    }
}
