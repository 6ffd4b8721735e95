package org.kemiri.internal.compile;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.autodiff.ChainRule;
import org.kemiri.internal.autodiff.Differentiate;
import org.kemiri.internal.codegen.Bytecode;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.nest.EqualLengths;
import org.kemiri.internal.nest.NestSizes;
import org.kemiri.internal.nest.Survey;
import org.kemiri.internal.pass.CarryElements;
import org.kemiri.internal.pass.CollapseLoops;
import org.kemiri.internal.pass.DeferNaNChecks;
import org.kemiri.internal.pass.Expand;
import org.kemiri.internal.pass.FlattenBranches;
import org.kemiri.internal.pass.FuseLoops;
import org.kemiri.internal.pass.MergeSums;
import org.kemiri.internal.pass.SelectElements;
import org.kemiri.internal.pass.ShareExponentials;
import org.kemiri.internal.pass.Simplify;
import org.kemiri.internal.pass.Specialise;
import org.kemiri.internal.pass.Speculate;
import org.kemiri.internal.pass.Stage;
import org.kemiri.internal.pass.Unroll;
import org.kemiri.internal.rows.CompressRows;
import org.kemiri.internal.rows.SparseProducts;
import org.kemiri.internal.rows.SplitRows;
import org.kemiri.internal.rows.StripProducts;
import org.kemiri.internal.runtime.Engine;
import org.kemiri.internal.runtime.Executable;

/** The order of the passes. */
final class Pipeline extends Engine {
    private final Set<Pass> omitted;

    Pipeline(Object emitting, Set<Pass> omitted) {
        super(emitting);
        this.omitted = omitted;
    }

    /** Everything but a density: scalar code, with little spent on making it. */
    @Override
    public Executable code(Block procedure, UnaryOperator<Block> transform) {
        Block simple = unroll(simplify(procedure));
        Block transformed = transform.apply(simple);
        return new Bytecode(Expand.apply(transformed == simple ? simple : simplify(transformed)));
    }

    /** What can be done to a density before any size is known. */
    Block general(Block density, boolean speculate) {
        return simplify(Speculate.apply(density, speculate && runs(Pass.SPECULATE)));
    }

    /** @param statements the kinds of statement whose small integers are worth knowing */
    <T> Variants<T> variants(Block procedure, Set<Op> statements, Function<Block, T> finish) {
        return new Variants<>(
                Specialise.deciders(procedure, runs(Pass.SPECIALISE) ? statements : Set.of()),
                constants -> finish.apply(
                        constants.isEmpty() ? procedure : simplify(Specialise.apply(procedure, constants))));
    }

    /** The variants of a density by the inner loops that have one length throughout. */
    <T> Variants<T> byLengths(Block density, boolean innerLoops, Function<Block, T> finish) {
        return surveyed(density, innerLoops && runs(Pass.SPECIALISE) ? new EqualLengths(density) : null, finish);
    }

    /** From a density whose small sizes are constants, its variants by the nests that are worth splitting. */
    <T> Variants<T> byNests(Block density, boolean innerLoops, boolean speculate, Function<Block, T> finish) {
        Block unrolled = unroll(density);
        unrolled = speculate && runs(Pass.SPECULATE) ? ShareExponentials.apply(unrolled) : unrolled;
        Block merged = mergeSums(runs(Pass.SELECT_ELEMENTS) ? simplify(SelectElements.apply(unrolled)) : unrolled);
        Block flat = mergeSums(simplify(runs(Pass.FLATTEN_BRANCHES) ? FlattenBranches.apply(merged) : merged));
        Block collapsed =
                innerLoops && runs(Pass.COLLAPSE_LOOPS) && runs(Pass.STAGE) ? CollapseLoops.apply(flat) : flat;
        return surveyed(collapsed, innerLoops && runs(Pass.SPLIT_NESTS) ? new NestSizes(collapsed) : null, finish);
    }

    /** The variants of a staged density by the matrices that are worth packing. */
    <T> Variants<T> byProducts(Block late, Function<Block, T> finish) {
        return surveyed(late, runs(Pass.STRIP_PRODUCTS) ? new StripProducts(late) : null, finish);
    }

    <T> Variants<T> bySparseProducts(Block late, Function<Block, T> finish) {
        return surveyed(late, runs(Pass.SPARSE_PRODUCTS) ? new SparseProducts(late) : null, finish);
    }

    private <T> Variants<T> surveyed(Block density, @Nullable Survey survey, Function<Block, T> finish) {
        if (survey == null || survey.findings().isEmpty()) {
            return new Variants<>(List.of(), unused -> finish.apply(density));
        }
        return new Variants<>(
                new Bytecode(Expand.apply(simplify(survey.procedure()))),
                survey.findings(),
                found -> finish.apply(simplify(survey.apply(found))));
    }

    /** Its bind-time half, and what is left. */
    Stage.Halves staged(Block flat, boolean innerLoops) {
        Block fused = runs(Pass.FUSE_LOOPS) ? simplify(FuseLoops.apply(flat)) : flat;
        Stage.Halves halves =
                runs(Pass.STAGE) ? Stage.apply(fused, innerLoops) : new Stage.Halves(new Builder().finish(), fused);
        halves = new Stage.Halves(halves.early(), simplify(halves.late()));
        Stage.Halves split = runs(Pass.SPLIT_ROWS) ? SplitRows.apply(halves) : halves;
        halves = split.late() == halves.late() ? halves : new Stage.Halves(split.early(), simplify(split.late()));
        halves = runs(Pass.COMPRESS_ROWS) ? CompressRows.apply(halves) : halves;

        return new Stage.Halves(Expand.apply(halves.early()), halves.late());
    }

    Stage.Halves stagedBind(Block bind, Set<String> varying) {
        Stage.Halves halves = Stage.ofBinding(Expand.apply(unroll(simplify(bind))), varying);
        return new Stage.Halves(halves.early(), simplify(halves.late()));
    }

    /** @param shared whether the data make a loop long enough to share between threads */
    Executable gradient(Block late, boolean speculate, boolean shared) {
        return new Gradient(rule -> gradient(late, speculate, shared && runs(Pass.SHARE_LOOPS), rule));
    }

    private Executable gradient(Block late, boolean speculate, boolean shared, ChainRule rule) {
        Block differentiated = speculate && runs(Pass.SPECULATE)
                ? DeferNaNChecks.around(density -> Differentiate.gradient(density, rule), late)
                : Differentiate.gradient(late, rule);
        Block scalar = simplify(Expand.apply(differentiated));
        scalar = runs(Pass.CARRY_ELEMENTS) ? CarryElements.apply(scalar) : scalar;
        return runs(Pass.VECTORISE) ? new TieredCode(scalar, shared) : new Bytecode(scalar);
    }

    private Block simplify(Block procedure) {
        return runs(Pass.SIMPLIFY) ? Simplify.apply(procedure) : procedure;
    }

    private Block unroll(Block procedure) {
        return runs(Pass.UNROLL) ? Unroll.apply(procedure) : procedure;
    }

    private Block mergeSums(Block procedure) {
        return runs(Pass.MERGE_SUMS) ? MergeSums.apply(procedure) : procedure;
    }

    private boolean runs(Pass pass) {
        return !omitted.contains(pass);
    }
}
