package org.kemiri.internal.autodiff;

import java.util.List;
import java.util.function.Consumer;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Function;
import org.kemiri.internal.ir.Journal;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.RoutineCall;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** Reverse mode. This class emits the forward sweep, and calls on {@link Backward} at the end of each immediate block. */
public final class Differentiate extends Rewriter {
    /** The adjoints of a function's results. */
    public static final Variable SEED = Variable.buffer("seed", Type.REAL, Variable.Scope.PORT);

    private final SweepPlan plan;
    private final Backward backward;

    private Differentiate(SweepPlan plan, Builder builder, ChainRule rule, boolean traced) {
        super(builder);
        this.plan = plan;
        backward = new Backward(plan, builder, this::value, rule, traced);
    }

    /** From a procedure that adds to the target, one that fills {@link Variable#DENSITY} and {@link Variable#GRADIENT}. */
    public static Block gradient(Block density, ChainRule rule) {
        return gradient(density, Variable.POSITION, rule);
    }

    /** Likewise, in the elements of another buffer. */
    public static Block gradient(Block density, Variable independent, ChainRule rule) {
        return gradient(density, independent, rule, false);
    }

    /** A gradient for the interpreter, which fails with the model's line at the first adjoint that is not finite. */
    public static Block traced(Block density, ChainRule rule) {
        return gradient(density, Variable.POSITION, rule, true);
    }

    private static Block gradient(Block density, Variable independent, ChainRule rule, boolean traced) {
        SweepPlan plan = new SweepPlan(density, independent, Variable.GRADIENT);
        return transform(density, plan, independent, rule, traced, builder -> {
            builder.store(Variable.DENSITY, Node.of(0), builder.get(Variable.TARGET));
            builder.set(plan.shadow(Variable.TARGET), Node.of(1));
        });
    }

    /** From a function's body, one that also turns {@link #SEED} into the arguments' adjoints, in the gradient. */
    public static Block pullBack(Block function, ChainRule rule) {
        SweepPlan plan = new SweepPlan(function, Function.ARGUMENTS, Variable.GRADIENT);
        return transform(function, plan, Function.ARGUMENTS, rule, false, builder -> {
            if (plan.activity.isActive(Function.RESULTS)) {
                Variable shadow = plan.shadow(Function.RESULTS);
                builder.loop(builder.length(Function.RESULTS), i -> builder.addAt(shadow, i, builder.load(SEED, i)));
            }
        });
    }

    private static Block transform(
            Block procedure,
            SweepPlan plan,
            Variable independent,
            ChainRule rule,
            boolean traced,
            Consumer<Builder> seed) {
        Consumer<Builder> sweeps = builder -> {
            Differentiate forward = new Differentiate(plan, builder, rule, traced);
            builder.set(Variable.TARGET, Node.of(0));
            builder.allocate(Variable.GRADIENT, builder.length(independent), 0);

            forward.bothSweeps(procedure, () -> seed.accept(builder));
        };
        // The first emission is thrown away: it teaches the plan what the backward sweep needs the forward one to keep.
        Builder.procedure(sweeps);
        return Builder.procedure(sweeps);
    }

    private void bothSweeps(Block block, Runnable between) {
        plan.cellsOf(block).forEach(cell -> builder.set(plan.shadow(cell), Node.of(0)));
        plan.journalsOf(block).forEach(journal -> journal.rewind(builder));
        backward.clearAdjointCells(block);
        super.block(block);
        between.run();
        backward.sweep(block);
    }

    @Override
    protected void block(Block block) {
        if (plan.isImmediate(block)) {
            bothSweeps(block, () -> {});
        } else {
            keeping(block, plan.journal(block).claim(builder, Node.of(1)));
        }
    }

    private void keeping(Block block, Node row) {
        super.block(block);
        Journal journal = plan.journal(block);
        for (Node kept : journal.values()) {
            builder.store(journal.column(kept, kept.type()), row, value(kept));
        }
    }

    @Override
    protected void visit(Node node) {
        boolean deferred = !node.blocks().isEmpty() && !plan.isImmediate(node.body());
        if (node.op() == Op.FOR && deferred) {
            Node count = value(node.input(0));
            Node firstRow = plan.journal(node.body()).claim(builder, count);
            builder.loop(count, index -> {
                map(node.body().index(), index);
                keeping(node.body(), firstRow.plus(index));
            });
        } else if (node.op() == Op.WHILE && deferred) {
            // The loop's own node stands for its number of passes.
            Variable passes = builder.cell("passes", Node.of(0));
            builder.whileLoop(node.variable(), () -> {
                builder.add(passes, Node.of(1));
                block(node.body());
            });
            map(node, builder.get(passes));
        } else if (node.op() == Op.CALL && plan.activity.isActive(node)) {
            RoutineCall call = node.subject(RoutineCall.class);
            builder.call(call.withAdjoints(plan.activeInputs(call), List.of(), List.of()), inputs(node));
            call.outputs().forEach(this::allocateShadow);
            plan.snapshots(node).values().forEach(snapshots -> snapshots.push(builder));
        } else {
            super.visit(node);
            if (node.op() == Op.ALLOCATE) {
                allocateShadow(node.variable());
            }
        }
    }

    private void allocateShadow(Variable buffer) {
        if (plan.activity.isActive(buffer)) {
            Variable shadow = plan.shadow(buffer);
            Node length = builder.length(buffer);
            builder.allocate(shadow, plan.isRecycled(buffer) ? length.max(builder.length(shadow)) : length, 0);
        }
    }
}
