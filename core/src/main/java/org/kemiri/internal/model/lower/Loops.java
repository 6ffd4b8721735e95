package org.kemiri.internal.model.lower;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Tensor;

/** Emits loops: counted ones wherever the number of passes is known at the start. */
final class Loops {
    private final Activation frame;
    private final Builder builder;
    private final ControlFlow flow;
    private final Stmt body;

    private Loops(Activation frame, ControlFlow flow, Stmt body) {
        this.frame = frame;
        this.builder = frame.builder;
        this.flow = flow;
        this.body = body;
    }

    static void emit(Activation frame, ControlFlow flow, Stmt loop) {
        Loops loops = new Loops(frame, flow, Trees.nested(loop).get(0));
        if (loop instanceof Stmt.For range) {
            loops.overRange(range);
        } else if (loop instanceof Stmt.ForEach each) {
            loops.overElements(each);
        } else if (loop instanceof Stmt.While conditional) {
            loops.whileTrue(conditional);
        }
    }

    private void whileTrue(Stmt.While loop) {
        CountedWhile counted = CountedWhile.of(loop, frame.procedure.facts);
        Variable cell = counted == null
                ? null
                : frame.holders(counted.counter().variable()).get(0).cell();
        if (counted == null || cell == null) {
            repeat(() -> frame.scalar(loop.condition()), () -> {});
            return;
        }
        Node first = builder.get(cell);
        Node limit = frame.scalar(counted.limit());
        if (isUnassigned(limit)) {
            return;
        }
        builder.insist(
                first.gt(Integer.MIN_VALUE),
                "the loop starts with {} at {}. Assign it a value first",
                counted.counter().variable().name(),
                first);
        // The cell already holds this value. Setting it shows the compiler that no pass depends on the last.
        count(limit.minus(first).plus(counted.reachesLimit() ? 1 : 0), done -> builder.set(cell, done.plus(first)));
    }

    private void overRange(Stmt.For loop) {
        Node first = frame.scalar(loop.first());
        Consumer<Node> start = counter -> frame.define(loop.variable(), Value.of(counter.plus(first)));
        if (isUnassigned(first)
                || frame.procedure.facts.hasEffect(loop.last())
                || Facts.dependsOn(loop.last(), Facts.assignedIn(body))) {
            countWhile(counter -> counter.plus(first).le(frame.scalar(loop.last())), start);
        } else {
            Node last = frame.scalar(loop.last());
            count(isUnassigned(last) ? Node.of(0) : last.minus(first).plus(1), start);
        }
    }

    /** With such an end, the number of passes would overflow. */
    private static boolean isUnassigned(Node end) {
        return end.isConstant(Integer.MIN_VALUE);
    }

    private void overElements(Stmt.ForEach loop) {
        Value container = frame.value(loop.container()).map(frame.procedure::settle);
        List<Boolean> status = frame.dataStatus(loop.container());
        Tensor tensor = container.tensor();
        // By rows, as the code from stanc goes.
        boolean matrix = loop.container().type().realPart() == Type.MATRIX;
        count(matrix ? tensor.length() : tensor.size(0), i -> {
            Value element = matrix
                    ? container.map(part ->
                            Tensor.scalar(part.at(builder, i.quotient(tensor.size(1)), i.remainder(tensor.size(1)))))
                    : container.map(part -> frame.procedure.snapshot(part.slice(0, i)));
            frame.define(loop.variable(), element, status);
        });
    }

    /** Makes at most {@code passes} passes, and gives {@code start} the number of those before each. */
    private void count(Node passes, Consumer<Node> start) {
        if (Jumps.mayEndLoop(body)) {
            countWhile(counter -> counter.lt(passes), start);
            return;
        }
        builder.loop(passes, counter -> {
            frame.procedure.passes.put(counter, passes);
            start.accept(counter);
            flow.pass(body, null);
        });
    }

    private void countWhile(UnaryOperator<Node> condition, Consumer<Node> start) {
        Variable done = builder.cell("passes", Node.of(0));
        repeat(() -> condition.apply(builder.get(done)), () -> {
            Node counter = builder.get(done);
            builder.set(done, counter.plus(1));
            start.accept(counter);
        });
    }

    /** The condition is emitted once, inside the loop, since it may hold a large inlined function. */
    private void repeat(Supplier<Node> condition, Runnable start) {
        Variable again = builder.cell("again", Node.of(1));
        builder.whileLoop(
                again,
                () -> builder.ifElse(
                        condition.get(),
                        () -> {
                            start.run();
                            flow.pass(body, again);
                        },
                        () -> builder.set(again, Node.of(0))));
    }
}
