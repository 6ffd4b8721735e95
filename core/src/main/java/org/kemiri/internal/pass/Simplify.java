package org.kemiri.internal.pass;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.analysis.Effects;
import org.kemiri.internal.analysis.LoopDependence;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.pass.KnownContents.Content;

/**
 * Replaces reads by the values last written, and moves reads and checks out of the loops in which they do not vary. What
 * is moved is guarded by the loop's count, so it has no effect unless the loop would have run.
 */
public final class Simplify extends Rewriter {
    private record OpenLoop(Block outside, Node count, Set<Variable> written) {}

    private final List<OpenLoop> loops = new ArrayList<>();
    private KnownContents memory = new KnownContents(null);

    private Simplify() {}

    public static Block apply(Block procedure) {
        return DropDeadCode.apply(new Simplify().rewrite(procedure));
    }

    @Override
    protected void block(Block block) {
        memory = new KnownContents(memory);
        super.block(block);
        memory = memory.outer();
    }

    @Override
    protected void visit(Node node) {
        switch (node.op()) {
            case READ -> map(node, read(node.variable(), index(node)));
            case LENGTH -> map(node, length(node.variable()));
            case WRITE -> write(node.variable(), index(node), builder.place(value(node.value())));
            case ADD -> add(node.variable(), index(node), value(node.value()));
            case CHECK -> check(node.subject(Check.class), value(node.input(0)));
            case FOR -> loop(node);
            case IF -> branch(node);
            case ALLOCATE -> {
                super.visit(node);
                memory.allocate(
                        node.variable(), value(node.input(0)).max(0), Node.constant(node.type(), node.constant()));
            }
            case CONSTANT, SHARED, PRIMITIVE -> super.visit(node);
            default -> {
                Effects effects = Effects.of(node);
                memory.forget(effects);
                super.visit(node);
            }
        }
    }

    private @Nullable Node index(Node access) {
        Node index = access.index();
        return index == null ? null : builder.place(value(index));
    }

    private Node read(Variable variable, @Nullable Node index) {
        Content known = memory.content(variable, index);
        if (known != null) {
            return known.value();
        }
        OpenLoop loop = loopToLeave(variable, index);
        Node value = loop == null
                ? builder.access(Op.READ, variable, index, null)
                : outside(loop, () -> read(variable, index == null ? null : safe(index, loop)));
        memory.learn(variable, index, value);
        return value;
    }

    /** Every buffer has room for an element 0. */
    private Node safe(Node index, OpenLoop loop) {
        return builder.place(Node.select(loop.count().gt(0), index, builder.place(Node.of(0))));
    }

    private Node length(Variable buffer) {
        Node known = memory.length(buffer);
        if (known == null) {
            OpenLoop loop = loopToLeave(buffer, null);
            known = loop == null ? builder.length(buffer) : outside(loop, () -> length(buffer));
            memory.learnLength(buffer, known);
        }
        return known;
    }

    private void write(Variable variable, @Nullable Node index, Node value) {
        Content before = memory.content(variable, index);
        Node increment = before == null || before.stored() ? null : increment(builder.place(before.value()), value);
        builder.access(increment == null ? Op.WRITE : Op.ADD, variable, index, increment == null ? value : increment);
        memory.write(variable, index, new Content(value, increment == null));
    }

    private static @Nullable Node increment(Node before, Node after) {
        if (after.is(Basic.ADD) && after.inputs().contains(before)) {
            return after.input(after.input(0) == before ? 1 : 0);
        }
        return after.is(Basic.SUBTRACT) && after.input(0) == before
                ? after.input(1).negate()
                : null;
    }

    private void add(Variable variable, @Nullable Node index, Node increment) {
        if (increment.isConstant(0)) {
            return;
        }
        Content before = memory.content(variable, index);
        Content after = before == null ? null : new Content(before.value().plus(increment), before.stored());
        if (after != null && after.stored()) {
            builder.access(Op.WRITE, variable, index, after.value());
        } else {
            builder.access(Op.ADD, variable, index, increment);
        }
        memory.write(variable, index, after);
    }

    private void check(Check kind, Node floating) {
        Node condition = builder.place(floating);
        if (condition.is(Basic.AND)) {
            condition.inputs().forEach(part -> check(kind, part));
        } else if (condition.is(Basic.NOT) && condition.input(0).is(Basic.OR)) {
            condition.input(0).inputs().forEach(part -> check(kind, part.not()));
        } else if (memory.check(condition)) {
            OpenLoop loop = loopToLeave(null, condition);
            if (loop == null) {
                builder.check(kind, condition, null);
            } else {
                outside(loop, () -> {
                    check(kind, loop.count().le(0).or(condition));
                    return condition;
                });
            }
        }
    }

    /** The loop whose body we are directly in, if it changes neither the variable nor the operand. */
    private @Nullable OpenLoop loopToLeave(@Nullable Variable variable, @Nullable Node operand) {
        Block here = builder.current();
        if (loops.isEmpty() || !here.isLoopBody()) {
            return null;
        }
        OpenLoop loop = loops.get(loops.size() - 1);
        boolean varies = loop.written().contains(variable) || (operand != null && operand.home() == here);
        return here.parent() == loop.outside() && !varies ? loop : null;
    }

    private Node outside(OpenLoop loop, Supplier<Node> emit) {
        KnownContents inner = memory;
        memory = inner.outer();
        loops.remove(loops.size() - 1);
        Node result = builder.within(loop.outside(), emit);
        loops.add(loop);
        memory = inner;
        return result;
    }

    private void loop(Node node) {
        Effects effects = Effects.of(node);
        Node count = builder.place(value(node.input(0)));
        loops.add(new OpenLoop(builder.current(), count, effects.written));
        builder.loop(count, index -> {
            memory = new KnownContents(memory);
            // A pass that keeps to elements of its own finds them as they were before the loop.
            for (Variable variable : effects.written) {
                if (!memory.isUntouched(variable)
                        || !LoopDependence.isStraight(node)
                        || !LoopDependence.keepToOwnElements(List.of(node), variable)) {
                    memory.forget(variable, effects);
                }
            }
            map(node.body().index(), index);
            super.block(node.body());
            memory = memory.outer();
        });
        loops.remove(loops.size() - 1);
        memory.forget(effects);
    }

    private void branch(Node node) {
        Node condition = builder.place(value(node.input(0)));
        if (condition.isConstant()) {
            super.block(node.blocks().get(condition.isConstant(0) ? 1 : 0));
        } else {
            super.visit(node);
            memory.forget(Effects.of(node));
        }
    }
}
